"""What a query runs on: one SQLAlchemy connection, to either database.

Queries are written once, in the SQL that the two have in common. A truth is stored as 0 or 1, so a condition compares
it (`made = 1`). An upsert names its table's old value in full (`careers.wins`). Only `ORDER BY` gives an order.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar
from uuid import uuid4

import sqlalchemy

from bot.store.shards import Shards

T = TypeVar("T")

Result = sqlalchemy.CursorResult[*tuple[Any, ...]]

SLICE = 100  # rows that long work deletes at a time, so that a move waits a few milliseconds at most

_statement = lru_cache(maxsize=1000)(sqlalchemy.text)


@dataclass(frozen=True, slots=True)
class Owner:
    """One run of one process. The tables on its shards are its own."""

    shards: Shards = field(default_factory=Shards)
    id: str = field(default_factory=lambda: uuid4().hex)


class Connection:
    """Runs statements whose parameters are written `:name`. It belongs to one thread."""

    def __init__(self, core: sqlalchemy.Connection, owner: Owner | None = None) -> None:
        self.core = core
        self.owner = owner or Owner()

    def execute(self, sql: str, /, **values: object) -> Result:
        return self.core.execute(_statement(sql), _stored(values))

    def execute_many(self, sql: str, rows: Iterable[Mapping[str, object]], /, **common: object) -> None:
        if values := [_stored({**common, **row}) for row in rows]:
            self.core.execute(_statement(sql), values)

    @contextmanager
    def transaction(self, begin: str = "BEGIN") -> Iterator[None]:
        """Neither driver begins one by itself, so that each database can be told what kind."""
        with self.core.begin():
            self.core.exec_driver_sql(begin)
            yield


Work = Callable[[Connection], T]


def _stored(values: Mapping[str, object]) -> dict[str, object]:
    return {name: int(value) if isinstance(value, bool) else value for name, value in values.items()}
