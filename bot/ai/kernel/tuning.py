"""The search's settings. docs/expert.md says where they come from."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """The settings. Temperatures and values are in deals: 0.01 is one chance in a hundred of winning this one."""

    temperature: float = 0.02  # how far from the policy's best a loose player's moves stray
    doubt: float = 0.12  # the share of their moves taken to be random
    close_temperature: float = 0.004  # the same, for a player who keeps close to the policy
    close_doubt: float = 0.01
    drift: float = 0.0035  # added to both temperatures at each trick, as counting takes over from habit
    partner_is_close: float = 0.8  # the chance of that, before any move is seen
    opponent_bids_closely: float = 0.6
    opponent_plays_closely: float = 0.2
    strictness: float = 3.0  # how far above the mean weight a deal must be to be sure of being played out
    heaviest: float = 6.0  # the most that one deal may weigh, in times the mean of those played out
    bid_prior: float = 1600.0  # how many sampled deals the policy's own rating of a bid or a trump counts for
    stake_prior: float = 400.0  # the same for a double or a stepped bid, and for taking the score to be immaterial
    play_prior: float = 1600.0  # at the first trick, and a quarter as many at each later one
    point: float = 0.002  # a card point, which decides between moves that win equally often
    confidence: float = 2.7  # the standard errors by which a move must trail to be dropped
    solver_share: float = 0.5  # of what is left of a playout's value, each time that it is solved with open cards
    open_from: int = 4  # the tricks that are over before a playout is solved
    open_at_once: int = 3  # or, with so many over at the table, it is solved from the move itself


# For judging people's moves: playouts alone, since they cannot see each other's cards, with no move dropped and no
# weight on the policy's own taste.
IMPARTIAL = Tuning(bid_prior=0, stake_prior=0, play_prior=0, point=0, confidence=0, solver_share=0)
