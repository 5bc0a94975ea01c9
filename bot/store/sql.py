"""What queries share. A query is a plain function of a SQLAlchemy `Connection`, written once for both databases.

Only `order_by` gives an order, and a sum or a mean comes back as a plain number from both.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, Delete, Insert, Row, Select, Table, Update, select, tuple_
from sqlalchemy.dialects import sqlite

from bot.store.shards import Shards

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

__all__ = ["Connection"]  # so that other packages need not import SQLAlchemy to pass one on

T = TypeVar("T")
Work = Callable[[Connection], T]

SLICE = 100  # rows that long work deletes at a time, so that a move waits a few milliseconds at most


@dataclass(frozen=True, slots=True)
class Owner:
    """One run of one process. The tables on its shards are its own."""

    shards: Shards = field(default_factory=Shards)
    id: str = field(default_factory=lambda: uuid4().hex)


def owner_of(db: Connection) -> Owner:
    owner: Owner = db.get_execution_options()["owner"]
    return owner


def transact(db: Connection, begin: str, work: Work[T]) -> T:
    """Do the work in one transaction, which this SQL begins."""
    with db.begin():
        db.exec_driver_sql(begin)
        return work(db)


def upsert(db: Connection, table: Table) -> "sqlite.Insert | postgresql.Insert":
    """An insert that takes `on_conflict_do_nothing` and `on_conflict_do_update`, which each dialect has its own of."""
    return _insert(db.dialect.name, table)


def put(db: Connection, table: Table, *rows: Mapping[str, object]) -> None:
    """Insert these rows, or give these values to the rows that have the same keys."""
    if rows:
        db.execute(_insert_or_update(db.dialect.name, table, tuple(rows[0]), adding=False), rows)


def add_to(db: Connection, table: Table, *rows: Mapping[str, object]) -> None:
    """Insert these rows, or add these values to those of the rows that have the same keys."""
    if rows:
        db.execute(_insert_or_update(db.dialect.name, table, tuple(rows[0]), adding=True), rows)


def execute_each(db: Connection, statement: Insert | Update | Delete, rows: Iterable[Mapping[str, object]]) -> None:
    """Given an empty list, `execute` itself would run the statement once."""
    if values := list(rows):
        db.execute(statement, values)


def read_in_parts(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Row[*tuple[Any, ...]]]:
    """Every row of a long result. The event loop has its turn between two parts."""
    return [row for part in db.execute(query.execution_options(yield_per=1000)).partitions() for row in part]


def delete_slice(db: Connection, table: Table, condition: ColumnElement[bool], most: int = SLICE) -> int:
    """Delete some of the rows that meet the condition, and say how many."""
    some = select(*table.primary_key).where(condition).limit(most).correlate(None)
    return db.execute(table.delete().where(tuple_(*table.primary_key).in_(some))).rowcount


def _insert(dialect: str, table: Table) -> "sqlite.Insert | postgresql.Insert":
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


@cache  # building it takes longer than running it
def _insert_or_update(dialect: str, table: Table, columns: tuple[str, ...], adding: bool) -> Insert:
    new = _insert(dialect, table)
    given = {name: new.excluded[name] for name in columns if name not in table.primary_key.columns}
    changes = {name: table.c[name] + value if adding else value for name, value in given.items()}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
