"""The tables that events have opened. A row is written with its table, so none opens twice or reports twice."""

import json
from itertools import pairwise
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.features.ratings import annulment, careers
from bot.store import deals
from bot.store.schema import EVENT_TABLES, MATCHES, TABLES
from bot.store.sql import Connection
from bot.tables import verdict
from bot.tables.table import Table
from bot.tables.values import Stage


class TableReport(NamedTuple):
    """How a table ended, for the side of seats 0 and 2."""

    nets: tuple[int, ...]  # each deal's game points, less the other side's
    cards: int = 0  # the card points of all its deals, likewise
    absent: tuple[int, ...] = ()  # the seats whose players gain nothing
    back: tuple[int, ...] = ()  # those of them who came before the end


class Opened(NamedTuple):
    """One of a round's tables that has been opened."""

    table_id: int
    closes_at: float
    report: TableReport | None


_REPORT = TypeAdapter(TableReport)


def record_table(db: Connection, before: Table | None, table: Table, now: float) -> None:
    """An event's table gets its row as it opens, and its report as it ends."""
    if (fixture := table.fixture) and before is None:
        place = {"event_id": fixture.event, "round": fixture.round, "number": fixture.number}
        terms = {"closes_at": now + fixture.seconds, "sealed": fixture.duplicate}
        db.execute(EVENT_TABLES.insert().values(table_id=table.id, **place, **terms))
    if fixture and table.stage is Stage.ENDED:
        report(db, table.id, *verdict.absentees(table))


def report(db: Connection, table_id: int, absent: tuple[int, ...], back: tuple[int, ...]) -> None:
    played = deals.played(db, table_id)
    leads = (ours - theirs for _record, (ours, theirs) in played)
    nets = tuple(after - before for before, after in pairwise([0, *leads]))
    replayed = (record.replay() for record, _score in played)
    cards = sum(deal.points[0] - deal.points[1] for deal in replayed if deal.void_reason is None)
    stored = json.dumps(TableReport(nets, cards, absent, back))
    db.execute(EVENT_TABLES.update().filter_by(table_id=table_id).values(report=stored))


def of_round(db: Connection, event_id: int, round_number: int) -> dict[int, Opened]:
    """By their numbers in the round. A table that could not be loaded reports that no deal was played."""
    each = EVENT_TABLES.c
    query = select(each.number, each.table_id, each.closes_at, each.report, TABLES.c.status).join(TABLES)
    return {
        number: Opened(
            table_id, at, _REPORT.validate_json(told) if told else None if status == "open" else TableReport(())
        )
        for number, table_id, at, told, status in db.execute(query.filter_by(event_id=event_id, round=round_number))
    }


def place_of(db: Connection, table_id: int | None) -> tuple[int, int, int] | None:
    """A table's event, round and number, if it is an event's."""
    row = db.execute(select(*EVENT_TABLES.c["event_id", "round", "number"]).filter_by(table_id=table_id)).first()
    return None if row is None else (row.event_id, row.round, row.number)


def overrule(db: Connection, event_id: int, round_number: int, number: int, *, ruled: bool) -> None:
    """While a ruling stands in place of a table's result, that result counts nowhere else either."""
    opened = select(EVENT_TABLES.c.table_id).filter_by(event_id=event_id, round=round_number, number=number)
    if table_id := db.scalar(opened):
        (annulment.annul if ruled else annulment.restore)(db, table_id)


def unseal(db: Connection, event_id: int) -> None:
    """Open the deals of the event's rounds so far, and let them into the statistics, which would have told of them."""
    waiting = db.execute(
        select(*MATCHES.c["guild_id", "table_id"])
        .join(EVENT_TABLES, EVENT_TABLES.c.table_id == MATCHES.c.table_id)
        .filter_by(event_id=event_id, sealed=1, annulled=0)
    ).all()
    db.execute(EVENT_TABLES.update().filter_by(event_id=event_id, sealed=1).values(sealed=0))
    for guild_id, table_id in waiting:
        careers.recount(db, guild_id, table_id, deals=1)


def drop_round(db: Connection, event_id: int, round_number: int) -> None:
    """Delete a round's tables as if they had never opened, taking back the result of any that has one."""
    opened = select(EVENT_TABLES.c.table_id).filter_by(event_id=event_id, round=round_number)
    for table_id in db.scalars(opened).all():
        annulment.annul(db, table_id)
    db.execute(TABLES.delete().where(TABLES.c.id.in_(opened)))


def extend(db: Connection, table_id: int, seconds: float) -> None:
    db.execute(EVENT_TABLES.update().filter_by(table_id=table_id).values(closes_at=EVENT_TABLES.c.closes_at + seconds))


def give_back_downtime(db: Connection, event_id: int, now: float) -> None:
    """Move each time limit on by the time since its table was last saved. Call it before the tables are restored."""
    saved_at = select(TABLES.c.saved_at).where(TABLES.c.id == EVENT_TABLES.c.table_id).scalar_subquery()
    unreported = EVENT_TABLES.update().filter_by(event_id=event_id, report=None)
    db.execute(unreported.values(closes_at=EVENT_TABLES.c.closes_at + now - saved_at))
