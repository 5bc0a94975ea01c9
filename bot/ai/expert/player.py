"""The expert's two questions to the kernel: which move, and with what chance of the contract."""

import time
from collections.abc import Mapping

from bot.ai.effort import Effort
from bot.ai.expert import weights
from bot.ai.expert.stakes import payoffs
from bot.ai.kernel import codes
from bot.ai.kernel.dice import Dice
from bot.ai.kernel.encoding import code_of
from bot.ai.kernel.evidence import Evidence, evidence_of
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.sampler import Sampler
from bot.ai.kernel.search import Search
from bot.ai.kernel.tuning import Tuning
from bot.engine import Match, Move, Phase, View

_TUNING = Tuning()
_DEFAULT_WORK = 1000  # for an effort that sets no limit
_ENDLESS = 10**6


def choose(view: View, match: Match, effort: Effort, seed: int) -> Move:
    """The move most likely to win the match for the seat whose turn it is."""
    return choose_on(evidence_of(view), view, match, effort, seed)


def choose_on(
    evidence: Evidence, view: View, match: Match, effort: Effort, seed: int, tuning: Tuning = _TUNING
) -> Move:
    """`choose`, on given evidence and with given settings."""
    began = time.perf_counter()
    policy = Policy(weights.load())
    sampler = Sampler(evidence, policy, Dice(seed), tuning)
    sampler.sketch()
    candidates = policy.candidates(sampler.world, evidence.legal)
    moves = sorted((move for move in view.legal if candidates >> code_of(move) & 1), key=code_of)
    if len(moves) == 1:
        return moves[0]
    policy.rate(sampler.world, candidates)
    priors = {move: rating / codes.UNIT for move, rating in zip(moves, policy.ratings, strict=False)}
    search = Search(view.rules, sampler, policy, payoffs(view.rules, match, evidence.seat % 2, view.stake), tuning)
    _run(search, priors, effort, began)
    return moves[search.best()]


def chances(view: View, effort: Effort, seed: int) -> dict[Move, float]:
    """After each legal move, the chance that the declarers make the contract, judged on this view alone.

    A deal that is thrown in counts as half made. There is no contract during the auction.
    """
    if view.phase is Phase.AUCTION or not view.legal:
        raise ValueError("there are chances only after the auction, for the seat to move")
    began = time.perf_counter()
    tuning = _TUNING._replace(prior_worlds=0, point=0, confidence=0)
    policy = Policy(weights.load())
    sampler = Sampler(evidence_of(view), policy, Dice(seed), tuning)
    search = Search(view.rules, sampler, policy, [0.0, 0.5, 1.0] * 14, tuning)
    _run(search, dict.fromkeys(view.legal, 0.5), effort, began)
    return dict(zip(view.legal, search.values, strict=False))


def _run(search: Search, priors: Mapping[Move, float], effort: Effort, began: float) -> None:
    for move, prior in priors.items():
        search.consider(code_of(move), prior)
    if effort.ms is None:
        search.run(_DEFAULT_WORK if effort.work is None else effort.work, _ENDLESS)
    else:
        search.run(_ENDLESS if effort.work is None else effort.work, began + effort.ms / 1000 - time.perf_counter())
