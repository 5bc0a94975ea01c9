"""People come and go during a match: missed turns, stand-ins, leavers, newcomers and pauses."""

from dataclasses import replace

from bot.engine.seats import SEATS, partner_of, side_of
from bot.i18n import N_, Refusal
from bot.store.people import Person
from bot.tables import clock, ending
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


def pause(table: Table, now: float) -> Table:
    return clock.restarted(replace(table, stage=Stage.PAUSED), now) if table.stage is Stage.PLAYING else table


def leave(table: Table, now: float, user_id: int) -> Table:
    return (stand_up if table.stage is Stage.LOBBY else _walk_out)(table, now, user_id)


def stand_up(table: Table, now: float, user_id: int) -> Table:
    table.require_lobby()
    table = table.with_seat(table.own_seat(user_id), Seat())
    remaining = [person.id for person in table.people if person]
    if not remaining:
        return ending.end(table, now, Ending.DESERTED)
    return table if table.host in remaining else replace(table, host=remaining[0])


def names(table: Table, user_id: int) -> bool:
    people = (*table.people, *(sitter.person for sitter in (*table.joining, *table.walked_out)))
    return user_id == table.host or any(person and person.id == user_id for person in people)


def forget(table: Table, now: float, user_id: int) -> Table:
    """Erase someone. They leave as anyone would, and the match counts as if their seat had always been a computer's."""
    if table.seat_of(user_id) is not None:
        table = leave(table, now, user_id)
    if (seat := table.seat_of(user_id)) is not None:  # the last to leave ends the table from their seat
        table = table.with_seat(seat, Seat())
    return replace(
        table,
        host=next((each.id for each in table.people if each), 0) if table.host == user_id else table.host,
        joining=tuple(sitter for sitter in table.joining if sitter.person.id != user_id),
        walked_out=tuple(sitter for sitter in table.walked_out if sitter.person.id != user_id),
        votes_to_end=tuple(voter for voter in table.votes_to_end if voter != user_id),
    )


def forget_all(table: Table, now: float, user_ids: list[int]) -> Table:
    for user_id in user_ids:
        table = forget(table, now, user_id)
    return table


def _walk_out(table: Table, now: float, user_id: int) -> Table:
    """Hand the seat to a computer, or give up waiting for one."""
    waiting = tuple(sitter for sitter in table.joining if sitter.person.id != user_id)
    if waiting != table.joining:
        return replace(table, joining=waiting)
    seat = table.own_seat(user_id)
    person = table.seats[seat].person
    assert person is not None
    if sum(each is not None for each in table.people) == 1:
        return ending.end(table, now, Ending.DESERTED)
    return _reseat(
        replace(table, walked_out=(*table.walked_out, Sitter(seat, person, table.deal_number))), now, seat, Seat()
    )


def ask_for_seat(table: Table, _now: float, person: Person) -> Table:
    """Claim a computer's seat from the next deal on."""
    if table.seat_of(person.id) is not None:
        raise Refusal(N_("You are already playing. Tap My hand to see your cards."))
    if any(sitter.person.id == person.id for sitter in table.joining):
        raise Refusal(N_("You will be dealt in at the next deal."))
    old_sides = {side_of(each.seat) for each in table.walked_out if each.person.id == person.id}
    free = [seat for seat in free_seats(table) if not old_sides or side_of(seat) in old_sides]
    if not free:
        raise Refusal(N_("No computer's seat is free for you at this table."))
    seat = min(free, key=lambda each: table.seats[partner_of(each)].person is None)
    return replace(table, joining=(*table.joining, Sitter(seat, person)))


def free_seats(table: Table) -> list[int]:
    claimed = {sitter.seat for sitter in table.joining}
    return [seat for seat in SEATS if table.seats[seat].person is None and seat not in claimed]


def _reseat(table: Table, now: float, number: int, seat: Seat) -> Table:
    """Change a seat, and with it whether the clock runs and whether anyone is left to play or to object to ending."""
    table = replace(table, premoves=tuple(each for each in table.premoves if each[0] != number))
    changed = ending.count_votes(table.with_seat(number, seat), now)
    if not any(each.present for each in changed.seats):
        return pause(changed, now)
    return changed if clock.allowance(changed) == clock.allowance(table) else clock.restarted(changed, now)
