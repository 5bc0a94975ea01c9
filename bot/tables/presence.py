"""People at a table come and go: missed turns, stand-ins, pauses, leavers, and those who are removed or erased."""

from dataclasses import replace

from bot.i18n import N_, Refusal
from bot.people import Person
from bot.tables import clock, ending, seating
from bot.tables.automatic import Habits
from bot.tables.table import Table
from bot.tables.values import Ending, Seat, Sitter, Stage


def miss_turn(table: Table, now: float, seat: int) -> Table:
    missed = table.seats[seat].missed + 1
    return _reseat(table, now, seat, replace(table.seats[seat], missed=missed, away=missed >= clock.MISSES_BEFORE_AWAY))


def come_back(table: Table, now: float, user_id: int) -> Table:
    seat = table.own_seat(user_id)
    if table.stage is Stage.PAUSED:
        table = clock.restarted(replace(table, stage=Stage.PLAYING), now)
    return _reseat(table, now, seat, replace(table.seats[seat], missed=0, away=False))


def take_habits(table: Table, _now: float, user_id: int, habits: Habits) -> Table:
    seat = table.own_seat(user_id)
    return table.with_seat(seat, replace(table.seats[seat], habits=habits))


def recognise(table: Table, _now: float, person: Person) -> Table:
    """Take note of a seated person's present name."""
    number = table.seat_of(person.id)
    return table if number is None else table.with_seat(number, replace(table.seats[number], person=person))


def lose_last_display(table: Table, now: float) -> Table:
    """A lobby that nobody can see closes. A match waits for its players."""
    return ending.end(table, now, Ending.CHANNEL_GONE) if table.stage is Stage.LOBBY else go_out_of_sight(table, now)


def go_out_of_sight(table: Table, now: float, out: bool = True) -> Table:
    """Give each turn long enough for its player to find the table again; or, once it is back, its usual time."""
    if table.stage is Stage.LOBBY or table.out_of_sight == out:
        return table
    stage = Stage.PLAYING if any(seat.present for seat in table.seats) else table.stage
    return clock.restarted(replace(table, out_of_sight=out, stage=stage), now)


def leave(table: Table, now: float, user_id: int, *, removed: bool = False) -> Table:
    """Hand the seat to a computer, or give up waiting for one. The last person to go ends the table."""
    unclaimed = seating.stop_waiting(table, user_id)
    if table.seat_of(user_id) is None and unclaimed != table:
        return unclaimed
    seat = table.own_seat(user_id)
    person = table.seats[seat].person
    assert person is not None
    if table.is_solo:
        return ending.end(table, now, Ending.MODERATOR if removed else Ending.DESERTED)
    if table.stage is not Stage.LOBBY:
        leaver = Sitter(seat, person, table.deal_number, removed)
        return _reseat(replace(table, walked_out=(*table.walked_out, leaver), end_refused=None), now, seat, Seat())
    table = table.with_seat(seat, Seat())
    if table.host == user_id:
        table = replace(table, host=next(each.id for each in table.people if each), host_until=None)
    return table.awaiting_host(now)


def remove(table: Table, now: float, user_id: int) -> Table:
    """At a host's or a moderator's word. It costs them nothing, and they cannot come back."""
    if table.seat_of(user_id) is None and seating.stop_waiting(table, user_id) == table:
        raise Refusal(N_("That member is not at this table."))
    return leave(replace(table, turned_away=(*table.turned_away, user_id)), now, user_id, removed=True)


def everyone(table: Table) -> dict[int, int | None]:
    """The id of each person whom the table names, with their seat if they have one."""
    sitters = (*table.joining, *table.asking, *table.kept, *table.walked_out)
    waiting = (each.id for each in (*table.line, *(sitter.person for sitter in sitters)))
    unseated = dict.fromkeys(filter(None, (table.host, *table.invited, *table.turned_away, *waiting)))
    return unseated | {person.id: seat for seat, person in enumerate(table.people) if person}


def names(table: Table, user_id: int) -> bool:
    return user_id in everyone(table)


def forget(table: Table, now: float, user_id: int) -> Table:
    """Erase someone. They leave as anyone would, and the match counts as if their seat had always been a computer's."""
    if table.seat_of(user_id) is not None:
        table = leave(table, now, user_id)
    if (seat := table.seat_of(user_id)) is not None:  # the last to leave ends the table from their seat
        table = table.with_seat(seat, Seat())
    return replace(
        seating.stop_waiting(table, user_id),
        host=next((each.id for each in table.people if each), 0) if table.host == user_id else table.host,
        walked_out=tuple(sitter for sitter in table.walked_out if sitter.person.id != user_id),
        votes_to_end=tuple(each for each in table.votes_to_end if each != user_id),
        invited=tuple(each for each in table.invited if each != user_id),
        turned_away=tuple(each for each in table.turned_away if each != user_id),
    )


def forget_all(table: Table, now: float, user_ids: list[int]) -> Table:
    for user_id in user_ids:
        table = forget(table, now, user_id)
    return table


def _reseat(table: Table, now: float, number: int, seat: Seat) -> Table:
    """Change a seat, and with it whether the clock runs and whether anyone is left to play or to object to ending."""
    premoves = tuple(each for each in table.premoves if each[0] != number)
    changed = ending.recount(table, replace(table.with_seat(number, seat), premoves=premoves), now)
    if not any(each.present for each in changed.seats) and not table.fixture:
        return _paused(changed, now)
    return changed if clock.allowance(changed) == clock.allowance(table) else clock.restarted(changed, now)


def _paused(table: Table, now: float) -> Table:
    return clock.restarted(replace(table, stage=Stage.PAUSED), now) if table.stage is Stage.PLAYING else table
