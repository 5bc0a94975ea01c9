"""People come and go during a match: missed turns, stand-ins, leavers, newcomers and pauses."""

from dataclasses import replace

from bot.engine.seats import SEATS, partner_of, side_of
from bot.i18n import N_, Refusal
from bot.store.people import Person
from bot.tables import clock, ending, lobby
from bot.tables.table import Ending, Place, Seat, Stage, Table


def miss_turn(table: Table, now: float, seat: int) -> Table:
    missed = table.seats[seat].missed + 1
    return _reseat(table, now, seat, replace(table.seats[seat], missed=missed, away=missed >= clock.MISSES_BEFORE_AWAY))


def come_back(table: Table, now: float, user_id: int) -> Table:
    seat = table.own_seat(user_id)
    if table.stage is Stage.PAUSED:
        table = clock.restarted(replace(table, stage=Stage.PLAYING), now)
    return _reseat(table, now, seat, replace(table.seats[seat], missed=0, away=False))


def pause(table: Table, now: float) -> Table:
    return clock.restarted(replace(table, stage=Stage.PAUSED), now) if table.stage is Stage.PLAYING else table


def leave(table: Table, now: float, user_id: int) -> Table:
    return (lobby.stand_up if table.stage is Stage.LOBBY else walk_out)(table, now, user_id)


def walk_out(table: Table, now: float, user_id: int) -> Table:
    """Hand the seat to a computer, or give up waiting for one."""
    waiting = tuple(place for place in table.joining if place.person.id != user_id)
    if waiting != table.joining:
        return replace(table, joining=waiting)
    seat = table.own_seat(user_id)
    person = table.seats[seat].person
    assert person is not None
    if sum(each is not None for each in table.people) == 1:
        return ending.end(table, now, Ending.DESERTED)
    return _reseat(replace(table, walked_out=(*table.walked_out, Place(seat, person))), now, seat, Seat())


def ask_for_seat(table: Table, _now: float, person: Person) -> Table:
    """Claim a computer's seat from the next deal on."""
    if table.seat_of(person.id) is not None:
        raise Refusal(N_("You are already playing. Tap My hand to see your cards."))
    if any(place.person.id == person.id for place in table.joining):
        raise Refusal(N_("You will be dealt in at the next deal."))
    old_sides = {side_of(seat) for seat, leaver in table.walked_out if leaver.id == person.id}
    free = [seat for seat in free_seats(table) if not old_sides or side_of(seat) in old_sides]
    if not free:
        raise Refusal(N_("No computer's seat is free for you at this table."))
    seat = min(free, key=lambda each: table.seats[partner_of(each)].person is None)
    return replace(table, joining=(*table.joining, Place(seat, person)))


def free_seats(table: Table) -> list[int]:
    claimed = {place.seat for place in table.joining}
    return [seat for seat in SEATS if table.seats[seat].person is None and seat not in claimed]


def _reseat(table: Table, now: float, number: int, seat: Seat) -> Table:
    """Change a seat, and with it whether the clock runs and whether anyone is left to play or to object to ending."""
    changed = ending.count_votes(table.with_seat(number, seat), now)
    if not any(each.present for each in changed.seats):
        return pause(changed, now)
    return changed if clock.allowance(changed) == clock.allowance(table) else clock.restarted(changed, now)
