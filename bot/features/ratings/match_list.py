"""A server's finished matches, for a spreadsheet."""

from typing import NamedTuple

from sqlalchemy import select

from bot.engine.seats import SEATS
from bot.people import Person
from bot.store.deals import unsealed
from bot.store.people import PERSON, matching
from bot.store.schema import EVENT_TABLES, EVENTS, MATCH_PLAYERS, MATCHES, PEOPLE, TABLES
from bot.store.sql import Connection, read_in_parts

MOST = 20_000  # which keeps the file under Discord's limit


class ListedMatch(NamedTuple):
    """A match, with whoever held each seat last."""

    table_id: int
    ended_at: float
    event: str | None
    rated: bool
    winners: int
    score: tuple[int, int]
    people: tuple[Person | None, ...]


def latest(db: Connection, guild_id: int) -> list[ListedMatch]:
    """The newest first, without those that were annulled or whose duplicate round is still on."""
    in_events = select(EVENTS.c.name).join_from(EVENTS, EVENT_TABLES)
    event = in_events.where(EVENT_TABLES.c.table_id == TABLES.c.id).scalar_subquery()
    matches = read_in_parts(
        db,
        select(TABLES.c.id, MATCHES.c.ended_at, event, *MATCHES.c["rated", "winners", "score_0", "score_1"])
        .join_from(TABLES, MATCHES)
        .where(TABLES.c.guild_id == guild_id, MATCHES.c.annulled == 0, unsealed(TABLES.c.id))
        .order_by(TABLES.c.id.desc())
        .limit(MOST),
    )
    players = read_in_parts(
        db,
        select(TABLES.c.id, MATCH_PLAYERS.c.seat, *PERSON)
        .join_from(TABLES, MATCH_PLAYERS, MATCH_PLAYERS.c.table_id == TABLES.c.id)
        .join(PEOPLE, matching(guild_id, MATCH_PLAYERS.c.user_id))
        .where(TABLES.c.guild_id == guild_id, TABLES.c.id >= (matches[-1].id if matches else 0))
        .order_by(MATCH_PLAYERS.c.walked_out.desc()),
    )
    seated = {(table_id, seat): Person(*person) for table_id, seat, *person in players}
    return [
        ListedMatch(table, at, name, bool(rated), won, (first, second), tuple(seated.get((table, s)) for s in SEATS))
        for table, at, name, rated, won, first, second in matches
    ]
