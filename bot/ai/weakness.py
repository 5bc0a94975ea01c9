"""A player's most costly habit: the kind of mistake that they make more often than chance would explain."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from math import comb
from typing import NamedTuple

from bot.ai.habits.count import CardCount
from bot.ai.mistakes import Mistake
from bot.engine import Bid, Call, Card, Move, Phase, Record, View, play, view_of

_FEWEST = 3  # deals, and mistakes of one kind
_FALSE_ALARMS = 0.05  # for all the kinds together


class MistakeKind(StrEnum):
    """How a move differs from the better one."""

    OVERBID = auto()
    UNDERBID = auto()
    RASH_RAISE = auto()  # a double, a redouble, a set or a single hand
    MISSED_RAISE = auto()
    TRUMP_CHOICE = auto()
    EARLY_REVEAL = auto()
    LATE_REVEAL = auto()
    LEAD = auto()
    TRICK_LEFT = auto()  # the better card beats the opponents' and this one does not
    POINTS_SPENT = auto()  # it has more points than the better card
    POINTS_WITHHELD = auto()  # it has fewer, while the partner is winning


class JudgedDeal(NamedTuple):
    """One player's part in a deal."""

    record: Record
    numbers: Sequence[int]  # the places in the record of the moves that they chose
    mistakes: Sequence[Mistake]


class Weakness(NamedTuple):
    """A kind of mistake that stands out over some deals."""

    kind: MistakeKind
    times: int
    cost: float  # in game points, all told
    deals: int


def weakness_in(deals: Sequence[JudgedDeal]) -> Weakness | None:
    """The costliest kind that is too common for mistakes that fall evenly on all the player's decisions."""
    possible: Counter[MistakeKind | None] = Counter()
    costs: dict[MistakeKind | None, list[float]] = {}
    decisions = 0
    for record, numbers, mistakes in deals:
        views = dict(_decisions(record, numbers))
        decisions += len(views)
        for number, view in views.items():
            played = record.moves[number]
            possible.update({kind_of(view, played, other) for other in view.legal if other != played})
        for each in mistakes:
            costs.setdefault(kind_of(views[each.number], each.played, each.better), []).append(each.cost)
    total = sum(map(len, costs.values()))
    standing_out = [
        Weakness(kind, len(each), sum(each), len(deals))
        for kind, each in costs.items()
        if kind
        and len(each) >= _FEWEST
        and _chance_of_at_least(len(each), total, possible[kind] / decisions) < _FALSE_ALARMS / len(MistakeKind)
    ]
    return max(standing_out, key=lambda weakness: weakness.cost, default=None) if len(deals) >= _FEWEST else None


def kind_of(view: View, played: Move, better: Move) -> MistakeKind | None:
    match view.phase:
        case Phase.AUCTION | Phase.SECOND_BID:
            ours, right = (move.points if isinstance(move, Bid) else 0 for move in (played, better))
            return MistakeKind.OVERBID if ours > right else MistakeKind.UNDERBID
        case Phase.DOUBLING | Phase.SINGLE_HAND:
            return MistakeKind.MISSED_RAISE if played is Call.PASS else MistakeKind.RASH_RAISE
        case Phase.TRUMP:
            return MistakeKind.TRUMP_CHOICE
    if isinstance(played, Card) and isinstance(better, Card):
        return _kind_of_card(CardCount(view), played, better) if view.trick.cards else MistakeKind.LEAD
    if Call.PAIR in (played, better):
        return None
    return MistakeKind.EARLY_REVEAL if played is Call.REVEAL else MistakeKind.LATE_REVEAL


def _kind_of_card(count: CardCount, played: Card, better: Card) -> MistakeKind | None:
    ours = count.is_ours(count.view.trick.winner)
    if not ours and count.takes_lead(better) and not count.takes_lead(played):
        return MistakeKind.TRICK_LEFT
    if played.points > better.points:
        return MistakeKind.POINTS_SPENT
    return MistakeKind.POINTS_WITHHELD if ours and played.points < better.points else None


def _decisions(record: Record, numbers: Sequence[int]) -> Iterable[tuple[int, View]]:
    deal = record.replay(0)
    for number, move in enumerate(record.moves):
        if number in numbers and len((view := view_of(deal, deal.to_move)).legal) > 1:
            yield number, view
        deal = play(deal, move)


def _chance_of_at_least(hits: int, tries: int, chance: float) -> float:
    return sum(comb(tries, each) * chance**each * (1 - chance) ** (tries - each) for each in range(hits, tries + 1))
