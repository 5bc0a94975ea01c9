"""PostgreSQL's part in a copy."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import func, select

from bot.store.schema import METADATA
from bot.store.sql import Connection

_COUNTED = [table for table in METADATA.sorted_tables if "id" in table.c and table.c.id.identity]


@contextmanager
def loading(db: Connection) -> Iterator[None]:
    """Empty the tables, and keep the triggers from counting again what the copied rows have counted."""
    db.exec_driver_sql(f"TRUNCATE {', '.join(METADATA.tables)}")
    db.exec_driver_sql("".join(f"ALTER TABLE {name} DISABLE TRIGGER USER;" for name in METADATA.tables))
    yield
    db.exec_driver_sql("".join(f"ALTER TABLE {name} ENABLE TRIGGER USER; ANALYZE {name};" for name in METADATA.tables))


def counters(db: Connection) -> dict[str, int]:
    """The last id that each table has given out."""
    last = "SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {}_id_seq"
    return {table.name: db.exec_driver_sql(last.format(table.name)).scalar_one() for table in _COUNTED}


def count_on_from(db: Connection, last: Mapping[str, int]) -> None:
    reached = counters(db)
    for table in _COUNTED:
        if used := max(db.scalar(select(func.max(table.c.id))) or 0, reached[table.name], last.get(table.name, 0)):
            db.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), used)))
