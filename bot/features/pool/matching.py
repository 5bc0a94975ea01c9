"""Who plays with whom: a pure function of those who wait."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.engine import PRESETS
from bot.tables.displays import STRANGERS

_CONSIDERED = 12  # of those who have waited longest; enough to get round blocks and pairs
_COMPUTER = 1400  # about an expert's rating, for weighing the sides


class Seeker(NamedTuple):
    """A person who is looking for a game."""

    user_id: int
    rating: int  # in their own server
    open_rating: int  # on the board for everyone
    avoids: frozenset[int] = frozenset()  # whom they have blocked
    last_partners: frozenset[int] = frozenset()  # whom the pool has lately given them


class SeekingParty(NamedTuple):
    """One seeker, or two who are to be partners."""

    seekers: tuple[Seeker, ...]
    since: float
    scope: int
    preset: str | None = None  # None for any
    meets_strangers: bool = False


class Seating(NamedTuple):
    """A table that could start."""

    parties: tuple[SeekingParty, ...]
    seats: tuple[Seeker | None, ...]  # None for a computer
    scope: int  # whose board it counts on
    preset: str | None


_Room = tuple[int, str]  # a scope or STRANGERS, and a preset: any who share one may play together


def full_tables(waiting: Iterable[SeekingParty]) -> list[Seating]:
    """Every table of four that can be made. Whoever has waited longest is seated first, at home if that can be."""
    parties = sorted(waiting, key=lambda party: party.since)
    rooms: defaultdict[_Room, dict[int, SeekingParty]] = defaultdict(dict)
    for number, party in enumerate(parties):
        for room in _rooms_of(party):
            rooms[room][number] = party
    tables, seated = [], set[int]()
    for number, party in enumerate(parties):
        groups = (_group(number, rooms[room], 4) for room in _rooms_of(party) if number not in seated)
        if group := next(filter(None, groups), None):
            tables.append(seat([parties[each] for each in group]))
            seated.update(group)
            for each in group:
                for room in _rooms_of(parties[each]):
                    del rooms[room][each]
    return tables


def fullest_table(party: SeekingParty, others: Iterable[SeekingParty]) -> Seating:
    """For a party that will play with computers: as many of the others as fit."""
    parties = [party, *sorted(others, key=lambda each: each.since)]
    rooms = [{n: each for n, each in enumerate(parties) if room in _rooms_of(each)} for room in _rooms_of(party)]
    groups = (_group(0, room, people) for people in (4, 3, 2, 1) for room in rooms)
    return seat([parties[each] for each in next(filter(None, groups))])


def seat(parties: Sequence[SeekingParty]) -> Seating:
    """Friends sit together. Others get a partner whom they have not just had, and then the most even sides."""
    scopes = {party.scope for party in parties}
    scope = scopes.pop() if len(scopes) == 1 else STRANGERS
    seekers: list[Seeker | None] = [each for party in parties for each in party.seekers]
    first, *rest = seekers + [None] * (4 - len(seekers))
    friends = [set(party.seekers) for party in parties if len(party.seekers) == 2]

    def rating(side: Sequence[Seeker | None]) -> int:
        return sum(_COMPUTER if not each else each.open_rating if scope == STRANGERS else each.rating for each in side)

    def cost(seats: tuple[Seeker | None, ...]) -> tuple[bool, bool, int, int]:
        sides = seats[::2], seats[1::2]
        apart = [(one, other) for one, other in sides if one and other and {one, other} not in friends]
        repeats = sum(other.user_id in one.last_partners for one, other in apart)
        splits_friends = any(all(pair != set(side) for side in sides) for pair in friends)
        return splits_friends, not any(sides[1]), repeats, abs(rating(sides[0]) - rating(sides[1]))

    seats = min(((first, rest[n - 1], rest[n], rest[n - 2]) for n in range(3)), key=cost)
    return Seating(tuple(parties), seats, scope, next((each.preset for each in parties if each.preset), None))


def _rooms_of(party: SeekingParty) -> Iterator[_Room]:
    for scope in (party.scope, STRANGERS) if party.meets_strangers else (party.scope,):
        for preset in (party.preset,) if party.preset else PRESETS:
            yield scope, preset


def _group(first: int, room: dict[int, SeekingParty], people: int) -> tuple[int, ...] | None:
    """The earliest parties in a room that make so many people with the first, and of whom none avoids another."""
    others = list(islice((number for number in room if number != first), _CONSIDERED))

    def grow(group: tuple[int, ...], wanted: int, start: int) -> tuple[int, ...] | None:
        if wanted <= 0:
            return None if wanted else group
        for index in range(start, len(others)):
            party = room[others[index]]
            if all(_get_on(party, room[each]) for each in group):
                found = grow((*group, others[index]), wanted - len(party.seekers), index + 1)
                if found:
                    return found
        return None

    return grow((first,), people - len(room[first].seekers), 0)


def _get_on(one: SeekingParty, other: SeekingParty) -> bool:
    return not any(a.user_id in b.avoids or b.user_id in a.avoids for a in one.seekers for b in other.seekers)
