"""Moves set beside each other, for hints and reviews, judged on one view."""

from collections.abc import Sequence

from bot.ai.effort import Effort
from bot.ai.expert.analysis import Analysis
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import IMPARTIAL
from bot.engine import Move, View


def alternatives(view: View, played: Move) -> list[Move]:
    """The move that was played, which may be a jump that the expert never weighs, and those that it does."""
    weighed = Analysis(evidence_of(view), 0, IMPARTIAL).candidates(view.legal)
    return list(dict.fromkeys([played, *weighed]))


def runner_up(view: View, move: Move) -> Move | None:
    """The policy's favourite among the other moves that the expert weighs, if there are any."""
    analysis = Analysis(evidence_of(view), 0, IMPARTIAL)
    others = [each for each in analysis.candidates(view.legal) if each != move]
    return max(others, key=analysis.ratings(others).__getitem__) if others else None


def values(view: View, moves: Sequence[Move], payoffs: list[float], effort: Effort, seed: int) -> dict[Move, float]:
    """Each move's mean payoff, over the same sampled deals."""
    return Analysis(evidence_of(view), seed, IMPARTIAL).search(dict.fromkeys(moves, 0.0), {}, payoffs, effort)
