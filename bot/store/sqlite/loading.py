"""SQLite's part in a copy."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import column, select, table

from bot.store.schema import METADATA
from bot.store.sql import Connection, execute_each

_CATALOGUE = table("sqlite_master", column("type"), column("name"), column("sql"))
_SEQUENCES = table("sqlite_sequence", column("name"), column("seq"))


@contextmanager
def loading(db: Connection) -> Iterator[None]:
    """Empty the tables, and keep the triggers from counting again what the copied rows have counted."""
    triggers = db.execute(select(_CATALOGUE).filter_by(type="trigger")).all()
    for trigger in triggers:
        db.exec_driver_sql(f"DROP TRIGGER {trigger.name}")
    for each in reversed(METADATA.sorted_tables):
        db.execute(each.delete())
    yield
    for trigger in triggers:
        db.exec_driver_sql(trigger.sql)


def counters(db: Connection) -> dict[str, int]:
    """The last id that each table has given out, where it never gives one twice."""
    return {row.name: row.seq for row in db.execute(select(_SEQUENCES))}


def count_on_from(db: Connection, last: Mapping[str, int]) -> None:
    counted = [name for name, each in METADATA.tables.items() if each.dialect_options["sqlite"]["autoincrement"]]
    reached = counters(db)
    db.execute(_SEQUENCES.delete())
    rows = ({"name": name, "seq": max(reached.get(name, 0), last.get(name, 0))} for name in counted)
    execute_each(db, _SEQUENCES.insert(), rows)
