"""SQLite's part in a copy."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import sqlalchemy

from bot.store.sql import Connection

SNAPSHOT = "BEGIN"
OWN_TABLES: tuple[str, ...] = ()  # reflection leaves them out


@contextmanager
def loading(db: Connection, tables: Sequence[sqlalchemy.Table]) -> Iterator[None]:
    """Empty the tables, and keep the triggers from counting again what the copied rows have counted."""
    triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").all()
    for name, _sql in triggers:
        db.execute(f"DROP TRIGGER {name}")
    for table in reversed(tables):
        db.execute(f"DELETE FROM {table.name}")
    yield
    for _name, sql in triggers:
        db.core.exec_driver_sql(sql)


def counters(db: Connection) -> dict[str, int]:
    """The last id that each table has given out, where it never gives one twice."""
    return {row.name: row.seq for row in db.execute("SELECT name, seq FROM sqlite_sequence")}


def count_on_from(db: Connection, last: Mapping[str, int]) -> None:
    counted = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'")
    reached = counters(db)
    rows = [{"name": name, "last": max(reached.get(name, 0), last.get(name, 0))} for name in counted.scalars()]
    db.execute("DELETE FROM sqlite_sequence")
    db.execute_many("INSERT INTO sqlite_sequence VALUES (:name, :last)", rows)
