"""What an ended table counts as for each person. Results, history, statistics, ratings and events take it from here.

Everyone who was dealt in gets their side's result, and a leaver gets a loss. There is no result only if both sides
agree to end, or a moderator says so. docs/ratings.md has all six rules.
"""

from bot.engine.seats import side_of
from bot.tables.outcome import MatchResult, Participant
from bot.tables.table import Table
from bot.tables.values import Ending, Sleep


def result(table: Table, now: float) -> MatchResult | None:
    """None if it was cut short, and counts for nobody."""
    people, options = participants(table), table.options
    if table.ending is not Ending.WON and all(each.won is None for each in people):
        return None
    return MatchResult(
        table_id=table.id,
        guild_id=table.scope,
        ended_at=now,
        rated=options.rated,
        level=options.level,
        goal=options.goal,
        deals=options.deals,
        winners=winners(table),
        score=table.score,
        ended_early=table.ending is not Ending.WON,
        participants=people,
    )


def participants(table: Table) -> tuple[Participant, ...]:
    """Everyone who was dealt cards. One who left and came back is judged by having left."""
    if table.deal is None:
        return ()
    side, gone = winners(table), _gone(table)
    forfeit = False if has_stakes(table) and table.ending is not Ending.MODERATOR else None
    found = {
        each.person.id: Participant(each.person, each.seat, None if each.removed else forfeit, left=True)
        for each in reversed(table.walked_out)
    }
    for seat, person in enumerate(table.people):
        if person:
            won = forfeit if seat in gone else None if side is None else side_of(seat) == side
            found.setdefault(person.id, Participant(person, seat, won, left=seat in gone))
    return tuple(sorted(found.values(), key=lambda each: each.seat))


def absentees(table: Table) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """At an event's table: the seats that gain nothing, and those of them whose people were back by the end."""
    gone, seats = _gone(table), list(enumerate(table.seats))
    absent = tuple(number for number, seat in seats if seat.person is None or number in gone)
    here = [number for number, seat in seats if seat.present and seat.chose and not seat.missed]
    return absent, tuple(number for number in here if number in absent and table.ending is not Ending.DESERTED)


def answerable(table: Table) -> list[int]:
    """The people whom a table that is asleep waits for. None if a fault kept their turn from them."""
    unaware = table.asleep is Sleep.UNSEEN and not table.out_of_sight
    return [] if unaware else [seat for seat in table.yet_to_move if table.people[seat]]


def has_stakes(table: Table) -> bool:
    """Whether leaving now is a loss."""
    return table.deal is not None and (table.options.rated or table.fixture is not None)


def is_free_to_end(table: Table) -> bool:
    """Whether the table would end at no cost, if all its players agreed."""
    return not has_stakes(table) or len({side_of(seat) for seat, each in enumerate(table.people) if each}) == 2


def winners(table: Table) -> int | None:
    """The side that has won. Computers win what their only opponents give up; a match left waiting stands as it is."""
    if table.ending is Ending.WON:
        return table.winners
    if not has_stakes(table) or table.ending not in (Ending.AGREED, Ending.DESERTED, Ending.FORGOTTEN):
        return None
    dropped_out = {seat.has_dropped_out for seat in table.seats if seat.person}
    if table.ending is Ending.FORGOTTEN and False in dropped_out:
        return table.leaders if True in dropped_out else None
    sides = {side_of(each.seat) for each in table.walked_out} | {side_of(n) for n, p in enumerate(table.people) if p}
    return 1 - sides.pop() if len(sides) == 1 else None


def _gone(table: Table) -> list[int]:
    """The seats whose people count as having left, though they still sit there."""
    seats = [(number, seat) for number, seat in enumerate(table.seats) if seat.person]
    if table.ending is Ending.MODERATOR or (table.ending is Ending.AGREED and is_free_to_end(table)):
        return []
    if table.ending in (Ending.AGREED, Ending.DESERTED):
        return [number for number, _seat in seats]
    never_came = table.overtime and not table.out_of_sight
    return [number for number, seat in seats if seat.has_dropped_out or (never_came and not seat.chose)]
