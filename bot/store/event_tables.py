"""The tables that events have opened. A row is written with its table, so none opens twice or reports twice."""

import json
from itertools import pairwise
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store import careers, deals
from bot.store.sql import Connection


class Report(NamedTuple):
    """How a table ended, for the side of seats 0 and 2."""

    nets: tuple[int, ...]  # each deal's game points, less the other side's
    cards: int = 0  # the card points of all its deals, likewise
    absent: tuple[int, ...] = ()  # the seats whose players gain nothing
    back: tuple[int, ...] = ()  # those of them who came before the end


class Opened(NamedTuple):
    """One of a round's tables that has been opened."""

    table_id: int
    closes_at: float
    report: Report | None


_REPORT = TypeAdapter(Report)


def add(
    db: Connection, table_id: int, event: int, round_number: int, number: int, closes_at: float, sealed: bool
) -> None:
    db.execute(
        "INSERT INTO event_tables (table_id, event_id, round, number, closes_at, sealed) "
        "VALUES (:table, :event, :round, :number, :closes_at, :sealed)",
        table=table_id,
        event=event,
        round=round_number,
        number=number,
        closes_at=closes_at,
        sealed=sealed,
    )


def report(db: Connection, table_id: int, absent: tuple[int, ...], back: tuple[int, ...]) -> None:
    """Call it inside the transaction that ends the table."""
    query = (
        "SELECT number, score_0 - score_1 AS lead FROM deals "
        "WHERE table_id = :table AND ended_at IS NOT NULL ORDER BY number"
    )
    leads = {row.number: row.lead for row in db.execute(query, table=table_id)}
    nets = tuple(after - before for before, after in pairwise([0, *leads.values()]))
    played = (deals.in_progress(db, table_id, number).replay() for number in leads)
    cards = sum(deal.points[0] - deal.points[1] for deal in played if deal.void_reason is None)
    stored = json.dumps(Report(nets, cards, absent, back))
    db.execute("UPDATE event_tables SET report = :report WHERE table_id = :table", report=stored, table=table_id)


def of_round(db: Connection, event_id: int, round_number: int) -> dict[int, Opened]:
    """By their numbers in the round. A table that could not be loaded reports that no deal was played."""
    rows = db.execute(
        "SELECT number, table_id, closes_at, report, status FROM event_tables JOIN tables ON id = table_id "
        "WHERE event_id = :event AND round = :round",
        event=event_id,
        round=round_number,
    )
    return {
        number: Opened(table_id, at, _REPORT.validate_json(told) if told else None if status == "open" else Report(()))
        for number, table_id, at, told, status in rows
    }


def unseal(db: Connection, event_id: int) -> None:
    """Open the deals of the event's rounds so far, and let them into the statistics, which would have told the bids."""
    waiting = db.execute(
        "SELECT guild_id, table_id FROM event_tables JOIN matches USING (table_id) "
        "WHERE event_id = :event AND sealed = 1 AND annulled = 0",
        event=event_id,
    ).all()
    db.execute("UPDATE event_tables SET sealed = 0 WHERE event_id = :event AND sealed = 1", event=event_id)
    for guild_id, table_id in waiting:
        careers.count_deals(db, guild_id, table_id)


def give_back_downtime(db: Connection, event_id: int, now: float) -> None:
    """Move each time limit on by the time since its table was last saved. Call it before the tables are restored."""
    db.execute(
        "UPDATE event_tables SET closes_at = closes_at + :now - (SELECT saved_at FROM tables WHERE id = table_id) "
        "WHERE event_id = :event AND report IS NULL",
        now=now,
        event=event_id,
    )
