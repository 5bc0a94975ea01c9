"""PostgreSQL's part in a copy."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import sqlalchemy

from bot.store.sql import Connection

SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
OWN_TABLES: tuple[str, ...] = ("schema_version", "processes")

_COUNTED = (
    "SELECT table_name, column_name, pg_get_serial_sequence(table_name, column_name) FROM information_schema.columns "
    "WHERE table_schema = current_schema AND is_identity = 'YES'"
)


@contextmanager
def loading(db: Connection, tables: Sequence[sqlalchemy.Table]) -> Iterator[None]:
    """Empty the tables, and keep the triggers from counting again what the copied rows have counted."""
    db.execute(f"TRUNCATE {', '.join(table.name for table in tables)}")
    for table in tables:
        db.execute(f"ALTER TABLE {table.name} DISABLE TRIGGER USER")
    yield
    for table in tables:
        db.execute(f"ALTER TABLE {table.name} ENABLE TRIGGER USER")
        db.execute(f"ANALYZE {table.name}")


def counters(db: Connection) -> dict[str, int]:
    """The last id that each table has given out."""
    return {
        table: db.execute(f"SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {sequence}").scalar_one()
        for table, _column, sequence in db.execute(_COUNTED).all()
    }


def count_on_from(db: Connection, last: Mapping[str, int]) -> None:
    reached = counters(db)
    for table, column, sequence in db.execute(_COUNTED).all():
        highest = db.execute(f"SELECT max({column}) FROM {table}").scalar() or 0
        if used := max(highest, reached[table], last.get(table, 0)):
            db.execute("SELECT setval(:sequence, :used)", sequence=sequence, used=used)
