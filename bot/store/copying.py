"""Copying all of one database into another, of either kind. It follows the schema, so no table is missed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy

from bot.store import contents, location, schema
from bot.store.errors import DatabaseUnavailable
from bot.store.location import Location
from bot.store.postgresql import loading as postgresql
from bot.store.sql import Connection
from bot.store.sqlite import faults, file
from bot.store.sqlite import loading as sqlite

ROWS_AT_ONCE = 2000

Progress = Callable[[int, int], object]  # is given the rows that have been written or checked, and how many will be


class CopyRefused(DatabaseUnavailable):
    """No data was changed. The text is one line for the host."""


class Tally(NamedTuple):
    """Of some rows, in any order."""

    rows: int = 0
    checksum: int = 0

    def plus(self, rows: Sequence[Sequence[Any]]) -> "Tally":
        digests = (blake2b(repr(tuple(row)).encode(), digest_size=8).digest() for row in rows)
        return Tally(self.rows + len(rows), (self.checksum + sum(map(int.from_bytes, digests))) % 2**64)


class Compared(NamedTuple):
    """One table, as read from the source and as read back from the target."""

    table: str
    source: Tally
    target: Tally


def copy(
    source: Location, target: Location, progress: Progress | None = None, *, replace: bool = False
) -> list[Compared]:
    """Copy one moment of the source, on which bots may be running. Raises `DatabaseUnavailable`.

    No bot may be running on the target, and it must hold no data unless that is to be replaced.
    """
    _require_source(source, target)
    with _connected(source, alone=False) as reading, _connected(target, alone=True) as writing:
        return fill(reading, writing, progress, replace)


def move(
    source: Location, target: Location, progress: Progress | None = None, *, stale: bool = False
) -> list[Compared]:
    """Copy a source that no bot is running on, and mark it as moved. One that is marked already is `stale`."""
    if (moved_to := _require_source(source, target).moved_to) and not stale:
        raise CopyRefused(f"{source} was moved to {moved_to}, so it is stale. To copy it all the same, add --stale.")
    with _connected(source, alone=True) as reading, _connected(target, alone=True) as writing:
        compared = fill(reading, writing, progress, replace=False)
        with reading.transaction():
            contents.mark_moved(reading, target.resolve() if isinstance(target, Path) else target)
        return compared


def _require_source(source: Location, target: Location) -> location.Found:
    found = location.look(source)
    if not found.version:
        raise CopyRefused(f"There is no Twenty-Nine database at {source}.")
    if source == target:
        raise CopyRefused(f"{source} cannot be copied to itself.")
    return found


@contextmanager
def _connected(place: Location, alone: bool) -> Iterator[Connection]:
    location.look(place)  # refuses what is damaged, newer or another program's
    try:
        with location.connect(place, alone=alone) as db:
            yield db
    except file.ERRORS as error:
        if isinstance(place, Path) and type(getattr(error, "orig", error)).__module__ in ("sqlite3", "builtins"):
            raise faults.diagnose(error, place).unavailable() from None
        raise


def fill(source: Connection, target: Connection, progress: Progress | None, replace: bool) -> list[Compared]:
    """In one transaction, which is committed only if the target reads back equal."""
    giver, taker = (sqlite if db.core.dialect.name == "sqlite" else postgresql for db in (source, target))
    with source.transaction(giver.SNAPSHOT), target.transaction():
        if contents.holds_data(target) and not replace:
            raise CopyRefused("The target already holds data, and was left as it is. Name a new file or database.")
        tables = [table for table in schema.reflected(source) if table.name not in giver.OWN_TABLES]
        work = 2 * sum(source.execute(f"SELECT count(*) FROM {table.name}").scalar_one() for table in tables)
        done = 0

        def read(db: Connection, table: sqlalchemy.TableClause) -> Iterator[Sequence[sqlalchemy.Row[*tuple[Any, ...]]]]:
            nonlocal done
            for rows in db.core.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE)).partitions():
                yield rows
                done += len(rows)
                if progress:
                    progress(done, work)

        # Without types, so that each value passes as it is stored.
        plain = [sqlalchemy.table(each.name, *map(sqlalchemy.column, each.columns.keys())) for each in tables]
        sent, found = (dict.fromkeys(plain, Tally()) for _ in range(2))
        with taker.loading(target, tables):
            for table in plain:
                for rows in read(source, table):
                    target.core.execute(table.insert(), [row._asdict() for row in rows])
                    sent[table] = sent[table].plus(rows)
        taker.count_on_from(target, giver.counters(source))
        for table in plain:
            for rows in read(target, table):
                found[table] = found[table].plus(rows)
        if differing := [table.name for table in plain if sent[table] != found[table]]:
            raise CopyRefused(f"The copy differed from its source in {', '.join(differing)}, and was undone.")
        contents.unmark(target)
        return [Compared(table.name, sent[table], found[table]) for table in plain]
