"""Copying all of one database into another, of either kind. It follows the schema, so no table is missed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from hashlib import blake2b
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from sqlalchemy import Row, Table, func, select

from bot.store import contents, location, merging, migrating
from bot.store.errors import DatabaseUnavailable
from bot.store.location import Location
from bot.store.postgresql import loading as postgresql
from bot.store.schema import METADATA, SERVERS
from bot.store.sql import Connection
from bot.store.sqlite import faults, file
from bot.store.sqlite import loading as sqlite

ROWS_AT_ONCE = 2000

Progress = Callable[[int, int], object]  # is given the rows that have been written or checked, and how many will be


class CopyRefused(DatabaseUnavailable):
    """No data was changed. The text is one line for the host."""


class Digest(NamedTuple):
    """How many rows, and a checksum of them in any order."""

    rows: int = 0
    checksum: int = 0

    def plus(self, rows: Sequence[Sequence[Any]]) -> "Digest":
        digests = (blake2b(repr(tuple(row)).encode(), digest_size=8).digest() for row in rows)
        return Digest(self.rows + len(rows), (self.checksum + sum(map(int.from_bytes, digests))) % 2**64)


class Compared(NamedTuple):
    """One table, as read from the source and as read back from the target."""

    table: str
    source: Digest
    target: Digest


def copy(source: Location, target: Location, progress: Progress | None = None) -> list[Compared]:
    """Copy one moment of the source, on which bots may be running, to an empty target. Raises `DatabaseUnavailable`."""
    if _require_source(source, target).version < migrating.LATEST:
        raise CopyRefused(f"{source} has not been upgraded yet. Back it up with the version that it was last run with.")
    with location.read(source) as reading, _alone_in(target) as writing:
        _require_empty(writing)
        return fill([reading], writing, progress)


def move(
    sources: Sequence[Location], target: Location, progress: Progress | None = None, *, stale: bool = False
) -> list[Compared]:
    """Copy sources that no bot is running on, and mark them as moved. One that is marked already is `stale`."""
    for source in sources:
        if (moved_to := _require_source(source, target).moved_to) and not stale:
            raise CopyRefused(
                f"{source} was moved to {moved_to}, so it is stale. To copy it all the same, add --stale."
            )
    with ExitStack() as stack:
        readings = [stack.enter_context(_alone_in(source)) for source in sources]
        guild_ids = [guild_id for db in readings for guild_id in db.scalars(select(SERVERS.c.guild_id))]
        if len(set(guild_ids)) < len(guild_ids):
            raise CopyRefused("Two of those hold the same server, so they are not the shards of one bot.")
        with _alone_in(target) as writing:
            _require_empty(writing)
            compared = fill(readings, writing, progress)
        for db in readings:
            contents.mark_moved(db, target.resolve() if isinstance(target, Path) else target)
    return compared


def fill(sources: Sequence[Connection], target: Connection, progress: Progress | None = None) -> list[Compared]:
    """Put the sources' rows in place of the target's. Raises `CopyRefused` unless they read back equal."""
    tables, done = METADATA.sorted_tables, 0
    work = 2 * sum(db.execute(select(func.count()).select_from(each)).scalar_one() for db in sources for each in tables)

    def read(db: Connection, table: Table) -> Iterator[Sequence[Row[*tuple[Any, ...]]]]:
        nonlocal done
        for rows in db.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE)).partitions():
            yield rows
            done += len(rows)
            if progress:
                progress(done, work)

    counters = [kind_of(db).counters(db) for db in sources]
    ids = (db.scalar(select(func.max(each.c.id))) or 0 for db in sources for each in tables if "id" in each.c)
    step = max(*ids, *(last for each in counters for last in each.values()))  # so that no old button fits a new id
    sent, found = (dict.fromkeys(tables, Digest()) for _ in range(2))
    with kind_of(target).loading(target):
        for (number, source), table in product(enumerate(sources), tables):
            taken = set(target.scalars(select(*table.primary_key))) if merging.is_shared(table) else set()
            for rows in read(source, table):
                if new := merging.renumbered(table, [row for row in rows if row[0] not in taken], number * step):
                    target.execute(table.insert(), new)
                    sent[table] = sent[table].plus([tuple(row.values()) for row in new])
    reached = dict.fromkeys(METADATA.tables, len(sources) * step) if sources[1:] else counters[0]
    kind_of(target).count_on_from(target, reached)
    for table in tables:
        for rows in read(target, table):
            found[table] = found[table].plus(rows)
    if differing := [table.name for table in tables if sent[table] != found[table]]:
        raise CopyRefused(f"The copy differed from its source in {', '.join(differing)}, and was undone.")
    contents.unmark(target)
    return [Compared(table.name, sent[table], found[table]) for table in tables]


def kind_of(db: Connection) -> ModuleType:
    """The module with this kind of database's `loading`, `counters` and `count_on_from`."""
    return sqlite if db.dialect.name == "sqlite" else postgresql


def _require_source(source: Location, target: Location) -> location.Found:
    found = location.look(source)
    if not found.version:
        raise CopyRefused(f"There is no Twenty-Nine database at {source}.")
    if source == target:
        raise CopyRefused(f"{source} cannot be copied to itself.")
    return found


def _require_empty(target: Connection) -> None:
    if contents.holds_data(target):
        raise CopyRefused("The target already holds data, and was left as it is. Name a new file or database.")


@contextmanager
def _alone_in(place: Location) -> Iterator[Connection]:
    location.look(place)  # refuses what is damaged, newer or another program's
    try:
        with location.connect(place, alone=True) as db:
            yield db
    except file.ERRORS as error:
        if isinstance(place, Path) and type(getattr(error, "orig", error)).__module__ in ("sqlite3", "builtins"):
            raise faults.diagnose(error, place).unavailable() from None
        raise
