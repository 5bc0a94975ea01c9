"""The search's settings. docs/expert.md says where they come from."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Temperatures and values are in deals: 0.01 is one chance in a hundred of winning this one."""

    temperature: float = 0.028  # how far from the policy's best the others' moves are taken to stray
    bid_doubt: float = 0.2  # the share of their bids taken to be random
    trump_doubt: float = 0.02
    play_doubt: float = 0.1
    strictness: float = 4.0  # how far above the mean weight a deal must be to be sure of being played out
    bid_prior: float = 400.0  # how many sampled deals the policy's own rating counts for
    play_prior: float = 120.0  # at the first trick, and half as many at each later one
    point: float = 0.002  # a card point, which decides between moves that win equally often
    confidence: float = 3.0  # the standard errors by which a move must trail to be dropped
    solver_share: float = 0.0  # of open-card play in a move's value: it helps only a player who sees all
