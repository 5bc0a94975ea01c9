"""The lobby: taking a seat, choosing the game, and starting it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.seats import SEATS, side_of
from bot.i18n import N_, Refusal
from bot.store.people import Person
from bot.tables import clock, ending, play
from bot.tables.table import Ending, Options, Seat, Stage, Table


def sit(table: Table, now: float, person: Person, wanted: Sequence[int] = ()) -> Table:
    """Seat someone in the first free seat that they want, or with no wish in any."""
    _require_lobby(table)
    sitting = table.seat_of(person.id)
    if sitting is not None and (not wanted or sitting in wanted):
        raise Refusal(N_("You already have that seat. The host starts the game."))
    free = next((seat for seat in wanted or SEATS if table.seats[seat].person is None), None)
    if free is None:
        raise Refusal(N_("That side is full.") if None in table.people else N_("All four seats are taken."))
    if sitting is not None:
        table = table.with_seat(sitting, Seat())
    return clock.restarted(table.with_seat(free, Seat(person)), now)


def seats_of_side(side: int) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if side_of(seat) == side)


def stand_up(table: Table, now: float, user_id: int) -> Table:
    _require_lobby(table)
    table = table.with_seat(table.own_seat(user_id), Seat())
    remaining = [person.id for person in table.people if person]
    if not remaining:
        return ending.end(table, now, Ending.DESERTED)
    return table if table.host in remaining else replace(table, host=remaining[0])


def choose(table: Table, now: float, user_id: int, change: Callable[[Options], Options]) -> Table:
    require_host(table, user_id)
    return clock.restarted(replace(table, options=change(table.options)), now)


def start(table: Table, now: float, user_id: int, tap: int) -> Table:
    """Begin the match. The empty seats are the computers'."""
    require_host(table, user_id)
    table = replace(table, stage=Stage.PLAYING, last_tap=tap, votes_to_end=())
    return play.deal_cards(table, now, dealer=secrets.choice(SEATS))


def require_host(table: Table, user_id: int) -> None:
    _require_lobby(table)
    if user_id != table.host:
        raise Refusal(N_("Only the host can start the game or change its rules."))


def _require_lobby(table: Table) -> None:
    if table.stage is not Stage.LOBBY:
        raise Refusal(N_("This game has already started, and it keeps its rules."))
