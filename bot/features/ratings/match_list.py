"""A server's matches that have ended, each with its verdict, for a spreadsheet."""

import json
from collections import defaultdict
from typing import Any, Literal, NamedTuple

from sqlalchemy import Row, func, select

from bot.engine.seats import SEATS
from bot.features.events import storage
from bot.features.events.event import EventTable, Ruling
from bot.people import Person
from bot.store.people import PERSON, matching
from bot.store.schema import DEAL_SEATS, DEALS, EVENT_TABLES, MATCH_PLAYERS, MATCHES, PEOPLE, TABLES
from bot.store.sql import Connection, read_in_parts

MOST = 20_000  # which keeps the file under Discord's limit

Verdict = Literal["a", "b", "draw", "none"]  # side a has seats 0 and 2
_Row = Row[*tuple[Any, ...]]

_WON_BY: tuple[Verdict, Verdict] = ("a", "b")
_RULED: dict[Ruling, Verdict] = {
    Ruling.FIRST_SIDE: "a",
    Ruling.SECOND_SIDE: "b",
    Ruling.DRAW: "draw",
    Ruling.VOID: "none",
}
_OTHERS = DEALS.alias()
_LAST_DEAL = (
    select(func.max(_OTHERS.c.number)).where(_OTHERS.c.table_id == TABLES.c.id).correlate(TABLES).scalar_subquery()
)


class ListedMatch(NamedTuple):
    """A match, with whoever held each seat last."""

    table_id: int
    ended_at: float
    event: str | None
    rated: bool
    verdict: Verdict
    ruled: bool  # by an event's organiser
    score: tuple[int, int]
    people: tuple[Person | None, ...]


def latest(db: Connection, guild_id: int) -> list[ListedMatch]:
    """The newest first, without those of a duplicate round that is still on, or annulled outside an event."""
    matches = _ended(db, guild_id)
    players = _players(db, guild_id, since=matches[-1].id if matches else 0)
    events = {each: storage.load(db, guild_id, each) for each in {match.event_id for match in matches} if each}

    def listed(match: _Row) -> ListedMatch:
        event, theirs = events.get(match.event_id), players[match.id]
        table = event.rounds[match.round - 1][match.number - 1] if event else None
        seated = {each.seat: Person(*each[-3:]) for each in theirs}
        return ListedMatch(
            match.id,
            match.ended_at,
            event.plan.name if event else None,
            bool(json.loads(match.options).get("rated") if match.rated is None else match.rated),
            _verdict(match, table),
            bool(table and table.ruling),
            (match.score_0, match.score_1),
            tuple(map(seated.get, SEATS)),
        )

    return list(map(listed, matches))


def _verdict(match: _Row, at_event: EventTable | None) -> Verdict:
    if at_event and at_event.ruling:
        return _RULED[at_event.ruling]
    if match.winners is not None:
        return _WON_BY[int(match.winners)]
    if at_event and at_event.report:
        net = sum(at_event.report.nets)
        return _WON_BY[net < 0] if net else "draw"
    return "draw" if match.ended_early == 0 else "none"


def _ended(db: Connection, guild_id: int) -> list[_Row]:
    """One that counted for nobody has no row in `matches`, so its last deal tells how it stood."""
    ended_at, *score = (func.coalesce(MATCHES.c[n], DEALS.c[n]).label(n) for n in ("ended_at", "score_0", "score_1"))
    return read_in_parts(
        db,
        select(*TABLES.c["id", "options"], ended_at, *score, *MATCHES.c["rated", "winners", "ended_early"])
        .add_columns(*EVENT_TABLES.c["event_id", "round", "number"])
        .outerjoin_from(TABLES, MATCHES)
        .outerjoin(DEALS, (DEALS.c.table_id == TABLES.c.id) & (DEALS.c.number == _LAST_DEAL))
        .outerjoin(EVENT_TABLES, EVENT_TABLES.c.table_id == TABLES.c.id)
        .where(TABLES.c.guild_id == guild_id, TABLES.c.status.in_(["ended", "closed"]), ended_at.is_not(None))
        .where((func.coalesce(MATCHES.c.annulled, 0) == 0) | EVENT_TABLES.c.event_id.is_not(None))
        .where(func.coalesce(EVENT_TABLES.c.sealed, 0) == 0)
        .order_by(TABLES.c.id.desc())
        .limit(MOST),
    )


def _players(db: Connection, guild_id: int, since: int) -> defaultdict[int, list[_Row]]:
    """By table, with whoever held a seat last coming last."""
    tables = select(TABLES.c.id).where(TABLES.c.guild_id == guild_id, TABLES.c.id >= since)
    counted = (
        tables.add_columns(MATCH_PLAYERS.c.seat, *PERSON)
        .join_from(TABLES, MATCH_PLAYERS, MATCH_PLAYERS.c.table_id == TABLES.c.id)
        .join(PEOPLE, matching(guild_id, MATCH_PLAYERS.c.user_id))
        .order_by(MATCH_PLAYERS.c.walked_out.desc())
    )
    uncounted = (
        tables.add_columns(DEAL_SEATS.c.seat, *PERSON)
        .join_from(TABLES, DEAL_SEATS, DEAL_SEATS.c.table_id == TABLES.c.id)
        .join(PEOPLE, matching(guild_id, DEAL_SEATS.c.user_id))
        .where(~select(MATCHES).where(MATCHES.c.table_id == TABLES.c.id).correlate(TABLES).exists())
        .order_by(DEAL_SEATS.c.number)
    )
    found: defaultdict[int, list[_Row]] = defaultdict(list)
    for row in (*read_in_parts(db, counted), *read_in_parts(db, uncounted)):
        found[row.id].append(row)
    return found
