"""A finished deal, studied: how the contract's chances moved, and the moves that mattered."""

from collections.abc import Container, Iterator
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from bot.ai import expert
from bot.ai.effort import Effort
from bot.ai.kernel import COMPILED
from bot.engine import Move, Phase, Record, View, play, result_of, view_of
from bot.engine.seats import side_of

REVIEW_EFFORT = Effort(work=300 if COMPILED else 4)
_SECOND_LOOK = 4  # times the effort, for a move that seemed to matter
SUSPECT, MATTERS = 0.06, 0.10  # the chance that a move must cost at the first look, and at the second
_MOST_MOMENTS = 5
_FEW_SAMPLES = 3.0  # over the root of the work: a cost smaller than this may be only the luck of the samples


class Chance(NamedTuple):
    """The chance of the contract during one trick: the mean of what its players could each judge.

    A finished deal has one more, after its last trick, which is the result: 0 or 1.
    """

    moves: int  # how many of the record's moves came before the trick
    trick: int  # from 0
    made: float


class CostlyPlay(NamedTuple):
    """A move that cost its side, judged on what its player knew. Both chances are of the contract being made."""

    index: int  # type: ignore[assignment]  # of the move in the record; it hides tuple.index
    trick: int  # from 0; the choice of trump counts to the first
    seat: int
    played: Move
    better: Move
    before: float  # with the better move
    after: float  # with the move that was played


class Review(NamedTuple):
    """A deal's chances and costly moves, in the order of play. It covers trump and the tricks, but not the calls."""

    chances: tuple[Chance, ...]
    moments: tuple[CostlyPlay, ...]


class _Decision(NamedTuple):
    number: int
    view: View
    played: Move
    chances: dict[Move, float]


def review(record: Record, effort: Effort = REVIEW_EFFORT) -> Review:
    """Study a deal as far as it went. With a fixed `work` the answer is always the same. Raises `IllegalMove`."""
    decisions = list(_decisions(record, range(len(record.moves)), effort))
    chances = list(_by_trick(decisions))
    deal = record.replay()
    if result := result_of(deal):
        chances.append(Chance(len(record.moves), len(deal.tricks), float(result.made)))
    return Review(tuple(chances), _moments(decisions, effort))


def moments_among(record: Record, numbers: Container[int], effort: Effort) -> tuple[CostlyPlay, ...]:
    """The moments of a review that searches only the moves at these places in the record."""
    return _moments(list(_decisions(record, numbers, effort)), effort)


def second_look(effort: Effort) -> tuple[Effort, float]:
    """The effort for a move that seemed to matter, and the cost that the luck of its samples could explain."""
    longer = Effort(effort.ms and effort.ms * _SECOND_LOOK, effort.work and effort.work * _SECOND_LOOK)
    return longer, _FEW_SAMPLES / longer.work**0.5 if longer.work else 0


def _moments(decisions: list[_Decision], effort: Effort) -> tuple[CostlyPlay, ...]:
    suspects = sorted(decisions, key=lambda decision: -_first_cost(decision))[: _MOST_MOMENTS + 1]
    moments = [moment for each in suspects if _first_cost(each) >= SUSPECT and (moment := _confirmed(each, effort))]
    moments.sort(key=lambda moment: -abs(moment.before - moment.after))
    return tuple(sorted(moments[:_MOST_MOMENTS], key=lambda moment: moment.index))


def _decisions(record: Record, numbers: Container[int], effort: Effort) -> Iterator[_Decision]:
    deal = record.replay(0)
    for number, move in enumerate(record.moves):
        view, deal = view_of(deal, deal.to_move), play(deal, move)
        if view.phase in (Phase.TRUMP, Phase.TRICKS) and number in numbers:
            yield _Decision(number, view, move, expert.chances(view, effort, number))


def _by_trick(decisions: list[_Decision]) -> Iterator[Chance]:
    plays = (decision for decision in decisions if decision.view.phase is Phase.TRICKS)
    for trick, group in groupby(plays, key=lambda decision: len(decision.view.tricks)):
        made = list(group)
        yield Chance(made[0].number, trick, fmean(decision.chances[decision.played] for decision in made))


def _best(decision: _Decision) -> Move:
    return max(decision.chances, key=lambda move: _aim(decision.view) * decision.chances[move])


def _first_cost(decision: _Decision) -> float:
    return abs(decision.chances[_best(decision)] - decision.chances[decision.played])


def _confirmed(decision: _Decision, effort: Effort) -> CostlyPlay | None:
    """Look again on fresh samples, because the best of several noisy figures always flatters the move it picks."""
    view, better = decision.view, _best(decision)
    assert view.seat is not None
    longer, noise = second_look(effort)
    chances = expert.chances(view, longer, 1000 + decision.number)
    before, after = chances[better], chances[decision.played]
    if _aim(view) * (before - after) < max(MATTERS, noise):
        return None
    return CostlyPlay(decision.number, len(view.tricks), view.seat, decision.played, better, before, after)


def _aim(view: View) -> int:
    """1 for a player who wants the contract made, and -1 for one who wants it broken."""
    assert view.seat is not None
    assert view.declarer is not None
    return 1 if side_of(view.seat) == side_of(view.declarer) else -1
