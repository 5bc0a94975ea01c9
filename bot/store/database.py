"""The open database: one writer, one reader, and the lock that keeps a second process out."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.i18n import N_, Refusal
from bot.store.commits import Commits, is_busy, transaction
from bot.store.schema import DatabaseUnavailable, inspect, migrate

__all__ = ["Database", "DatabaseInUse", "DatabaseUnavailable", "NotSaved", "inspect"]

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 0.5  # short enough to refuse a tap within Discord's three seconds


class DatabaseInUse(DatabaseUnavailable):
    """Another process is running the bot on this database."""


class NotSaved(Refusal):
    """A write failed, and changed nothing."""


class _Connection(aiosqlite.Connection):
    """Runs a whole function on the connection's thread: one hand-over a transaction, and none can be cut short."""

    def __init__(self, path: Path, timeout: float) -> None:
        super().__init__(partial(sqlite3.connect, path, timeout=timeout, isolation_level=None), iter_chunk_size=64)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    """Reads have their own connection, so a slow page never delays a move."""

    def __init__(self, writer: _Connection, reader: _Connection, opened: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._opened = opened
        self._commits = Commits()
        self._unsaved = 0

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open the file, creating or migrating it as needed. Raises `DatabaseUnavailable`."""
        async with AsyncExitStack() as stack:
            try:
                stack.callback(_lock(path).close)
                await asyncio.to_thread(inspect, path, starting=True)
                writer, reader = _Connection(path, BUSY_SECONDS), _Connection(path, BUSY_SECONDS)
                await stack.enter_async_context(writer)
                await writer.run(_prepare)
                await stack.enter_async_context(reader)
                await reader.execute("PRAGMA query_only = ON")
            except (sqlite3.Error, OSError) as error:
                raise DatabaseUnavailable(
                    f"The database {path} cannot be written ({error}). "
                    "Check DATABASE_PATH, the folder's permissions and the free disk space."
                ) from error
            return cls(writer, reader, stack.pop_all())

    async def close(self) -> None:
        await self._opened.aclose()

    async def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query against one consistent snapshot."""
        return await self._reader.run(partial(transaction, "BEGIN", lambda db: query(db, *args, **kw)))

    async def write(self, change: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a change durably, all or nothing. Raises `NotSaved` if the disk is full or the file is locked.

        The change may be rolled back and run again, so it must touch nothing but the database.
        """
        self._unsaved += 1
        try:
            return await self._writer.run(self._commits.add(lambda db: change(db, *args, **kw)))
        except sqlite3.OperationalError as error:
            log.warning("The database refused a write: %s", error)
            if is_busy(error):
                raise NotSaved(N_("The database is locked, so that was not saved. Please try again.")) from error
            raise NotSaved(N_("The bot's disk is full or failing, so that was not saved. Tell its host.")) from error
        finally:
            self._unsaved -= 1

    async def saved(self) -> None:
        """Wait for the writes that have been asked for so far."""
        if self._unsaved:
            await self._writer.run(lambda _db: None)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where the old copies of erased rows would linger."""
        await self._writer.run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())


def _lock(path: Path) -> sqlite3.Connection:
    """An exclusive lock on an empty file beside the database. The system frees it however the process ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if not is_busy(error):
            raise
        raise DatabaseInUse(f"The database {path} is in use by another Twenty-Nine bot. Stop that one first.") from None
    return lock


def _prepare(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")  # an answered move outlives a power cut
    db.execute("PRAGMA secure_delete = ON")  # erased players do not linger in free pages
    migrate(db)
    db.execute("PRAGMA foreign_keys = ON")
