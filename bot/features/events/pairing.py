"""Who sits with whom. A round is a matching of least cost, since pairing one by one runs into forced rematches."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

from bot.engine.seats import side_of
from bot.features.events.event import Seats

T = TypeVar("T")

Meeting = tuple[int, int | None]  # two teams; None is the computers

_COMPUTERS = -1
_REPEAT = 10**12  # outweighs any differences in score
_SMALL_FIELD = 12  # teams; a larger one does not run out of new opponents
_SMALL_MIXER, _TRIES = 28, 12  # with fewer players, the best of so many seatings is kept


def swiss(scores: Mapping[int, float], past: Iterable[Meeting], rng: Random) -> list[Meeting]:
    """Teams of like score, the leaders first. The odd one out is a low one of those that met computers least."""
    met = Counter(frozenset((one, _COMPUTERS if other is None else other)) for one, other in past)
    teams = sorted(rng.sample(sorted(scores), len(scores)), key=lambda team: -scores[team])
    level = {team: round(10 * score) for team, score in scores.items()}
    level[_COMPUTERS] = min(level.values(), default=0)
    field = [*teams, _COMPUTERS] if len(teams) % 2 else teams

    def best(met: Counter[frozenset[int]], shunned: tuple[int, int] | None = None) -> list[tuple[int, int]]:
        def cost(one: int, other: int) -> int:
            repeats = met[frozenset((one, other))] * (1000 if other == _COMPUTERS else 1)
            return _REPEAT * (repeats + ((one, other) == shunned)) + (level[one] - level[other]) ** 2

        return _matched(field, cost)

    def repeats_by_next_round(meetings: list[tuple[int, int]]) -> tuple[int, int, int]:
        then = met + Counter(map(frozenset, meetings))
        computers_again = sum(met[frozenset(each)] for each in meetings if _COMPUTERS in each)
        now, later = sum(met[frozenset(each)] for each in meetings), sum(then[frozenset(each)] for each in best(then))
        return computers_again, now, later

    chosen = best(met)
    if len(teams) <= _SMALL_FIELD and any(repeats_by_next_round(chosen)):
        chosen = min([chosen, *(best(met, each) for each in chosen)], key=repeats_by_next_round)
    chosen.sort(key=lambda each: _COMPUTERS in each)
    return [(one, None if other == _COMPUTERS else other) for one, other in chosen]


def mixer(players: Sequence[int], past: Iterable[Seats], rng: Random) -> list[Seats]:
    """New partners first, then opponents who have met least. Computers fill the last table."""
    history = _History(past)
    tries = (_mixed(players, history, rng) for _ in range(_TRIES if len(players) < _SMALL_MIXER else 1))
    return min(tries, key=lambda tables: sum(map(history.cost_of, tables)))


class _History:
    """How often each two have been partners and opponents, and each one has sat with computers."""

    def __init__(self, past: Iterable[Seats]) -> None:
        self.with_computers: Counter[int | None] = Counter()
        self._partners: Counter[tuple[int | None, int | None]] = Counter()
        self._opponents: Counter[tuple[int | None, int | None]] = Counter()
        seated: Counter[int] = Counter()
        for seats in past:
            seated.update(each for each in seats if each is not None)
            self.with_computers.update(seats if None in seats else ())
            for (seat, one), (other_seat, other) in combinations(enumerate(seats), 2):
                if one is not None and other is not None:
                    kind = self._partners if side_of(seat) == side_of(other_seat) else self._opponents
                    kind.update([(one, other), (other, one)])
        self.rounds = max(seated.values(), default=0)

    def as_partners(self, one: int | None, other: int | None) -> int:
        return _REPEAT * self._partners[one, other] + bool(self._opponents[one, other])

    def as_opponents(self, ours: Seats, theirs: Seats) -> int:
        pairs = [(one, other) for one in ours for other in theirs]
        return sum(8 * self._opponents[each] ** 2 + bool(self._partners[each]) for each in pairs)

    def cost_of(self, seats: Seats) -> int:
        return (
            self.as_partners(*seats[::2]) + self.as_partners(*seats[1::2]) + self.as_opponents(seats[::2], seats[1::2])
        )


def _mixed(players: Sequence[int], history: _History, rng: Random) -> list[Seats]:
    line = sorted(rng.sample(players, len(players)), key=lambda each: history.with_computers[each])
    odd, rest = line[: len(line) % 4], line[len(line) % 4 :]
    rng.shuffle(rest)
    reach = 2 + 3 * history.rounds  # more than anyone has met, so looking further along would find no better
    sides = _matched(rest, history.as_partners, reach)
    tables: list[Seats] = [(a, b, c, d) for (a, c), (b, d) in _matched(sides, history.as_opponents, reach)]
    if odd:
        filled: Seats = (*odd, None, None, None)[:4]
        turns = [(*odd[turn:], *odd[:turn], *filled[len(odd) :]) for turn in range(len(odd))]
        tables.append(min(turns, key=history.cost_of))
    return tables


def _matched(items: Sequence[T], cost: Callable[[T, T], int], reach: int | None = None) -> list[tuple[T, T]]:
    """An even number of items in twos, in their order, at the least total cost. Each is within `reach` of its mate."""
    import networkx  # slow to import, and most days have no event

    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (one, other, -cost(items[one], items[other]))
        for one, other in combinations(range(len(items)), 2)
        if reach is None or other - one <= reach
    )
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [(items[one], items[other]) for one, other in sorted(map(sorted, matching))]
