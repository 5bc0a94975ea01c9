"""The lobby: taking a seat, choosing the game, and starting it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.seats import SEATS, seats_of_side, side_of
from bot.i18n import N_, Refusal
from bot.store.people import Person
from bot.tables import clock, play
from bot.tables.spec import Options
from bot.tables.table import Table
from bot.tables.values import Seat, Stage


def sit(table: Table, now: float, person: Person, wanted: Sequence[int] = ()) -> Table:
    """Seat someone in the first free seat that they want, or with no wish in any."""
    table.require_lobby()
    sitting = table.seat_of(person.id)
    if sitting is not None and not wanted and None in table.people:
        wanted = seats_of_side(side_of(table.people.index(None)))  # the side that Join names
    if sitting is not None and (not wanted or sitting in wanted):
        raise Refusal(N_("You already have that seat. The host starts the game."))
    free = next((seat for seat in wanted or SEATS if table.seats[seat].person is None), None)
    if free is None:
        raise Refusal(N_("That side is full.") if None in table.people else N_("All four seats are taken."))
    if sitting is not None:
        table = table.with_seat(sitting, Seat())
    return clock.restarted(table.with_seat(free, Seat(person)), now)


def choose(table: Table, now: float, user_id: int, change: Callable[[Options], Options]) -> Table:
    require_host(table, user_id)
    return clock.restarted(replace(table, options=change(table.options)), now)


def start(table: Table, now: float, user_id: int, tap: int) -> Table:
    """Begin the match. The empty seats are the computers'."""
    require_host(table, user_id)
    table = replace(table, stage=Stage.PLAYING, last_tap=tap, votes_to_end=())
    return play.deal_cards(table, now, dealer=secrets.choice(SEATS))


def require_host(table: Table, user_id: int) -> None:
    table.require_lobby()
    if user_id != table.host:
        raise Refusal(N_("Only the host can start the game or change its rules."))
