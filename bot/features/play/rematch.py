"""The lobby that follows a match: the same game, with the old seats kept for their players."""

from typing import NamedTuple

from bot.engine.seats import SEATS, seats_of_side
from bot.features.history import matches
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store import tables
from bot.store.sql import Connection
from bot.tables import storage
from bot.tables.displays import Place
from bot.tables.live import TableOver
from bot.tables.seating import LONGEST_LINE
from bot.tables.spec import Options, TableSpec
from bot.tables.table import KEPT_SECONDS

RECENT_SECONDS = 15 * 60


class LastMatch(NamedTuple):
    """What a rematch needs of the table before it."""

    options: Options
    people: tuple[Person | None, ...]
    line: tuple[Person, ...]
    winners: int | None
    ended_at: float


def load(db: Connection, scope: int, table_id: int) -> LastMatch:
    options, match = storage.past_options(db, scope, table_id), matches.match(db, scope, table_id)
    if options is None:
        raise TableOver
    if match is None:
        return LastMatch(options, (None,) * 4, (), None, 0)
    return LastMatch(options, match.last.people, tables.line_of(db, scope, table_id), match.winners, match.ended_at)


def spec_after(last: LastMatch, alone: TableSpec, now: float, *, winners_stay: bool) -> TableSpec:
    """`alone` is the table that the asker would open by themselves. Nobody else is seated until they tap."""
    (host,), people, line = filter(None, alone.people), list(last.people), list(last.line)
    if winners_stay and last.winners is not None:
        for losing in seats_of_side(1 - last.winners)[: len(line)]:
            loser, people[losing] = people[losing], line.pop(0)
            line += [loser] if loser else []
    seat = next((seat for seat, each in enumerate(people) if each and each.id == host.id), None)
    if seat is None:
        if now < last.ended_at + KEPT_SECONDS:
            raise Refusal(N_("A rematch is for those who have a seat in it. One of them can open it."))
        return alone._replace(options=last.options)
    return alone._replace(
        options=last.options,
        people=tuple(host if each == seat else None for each in SEATS),
        kept=tuple(None if each == seat else people[each] for each in SEATS),
        line=tuple(line[:LONGEST_LINE]),
    )


def recent_options(db: Connection, place: Place, now: float) -> Options | None:
    """Those of the channel's last match, while its players may still be talking it over."""
    latest = matches.latest_in(db, place.scope, place.channel_id)
    match = latest and matches.match(db, place.scope, latest[0])
    if not match or now > match.ended_at + RECENT_SECONDS:
        return None
    return storage.past_options(db, place.scope, match.last.table_id)
