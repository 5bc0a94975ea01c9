"""The open database: one writer, one reader, and the lock that keeps a second process out."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite
import filelock

from bot.i18n import N_, Refusal
from bot.store.commits import Commits, Work, is_busy, transaction
from bot.store.schema import DatabaseUnavailable, inspect, migrate

__all__ = ["Database", "DatabaseInUse", "DatabaseUnavailable", "NotSaved", "inspect"]

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 0.5  # short enough to refuse a tap within Discord's three seconds
FIRST_SCRUB_PAUSE, LONGEST_SCRUB_PAUSE = 0.25, 60.0  # seconds
_CALL = "CALL ?"


class DatabaseInUse(DatabaseUnavailable):
    """Another process is running the bot on this database."""


class NotSaved(Refusal):
    """A write failed, and changed nothing."""


class _Connection(sqlite3.Connection):
    """A connection with one more statement, `_CALL`, whose parameter is a function to run on it.

    aiosqlite hands its thread one statement at a time. So this makes a whole transaction one hand-over, which is
    quicker, and which cancelling its caller cannot cut short.
    """

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:  # noqa: ANN401 - as sqlite3 has it
        if sql != _CALL:
            return super().execute(sql, parameters)
        parameters[0](self)
        return self.cursor()


async def _run(connection: aiosqlite.Connection, work: Work[T]) -> T:
    results: list[T] = []
    await connection.execute(_CALL, [lambda db: results.append(work(db))])
    return results[0]


class Database:
    """The open SQLite file. Reads have their own connection, so a slow page never delays a move."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, opened: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._opened = opened
        self._commits = Commits()
        self._unsaved = 0
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open the file, creating or migrating it as needed. Raises `DatabaseUnavailable`."""
        async with AsyncExitStack() as stack:
            connect = partial(aiosqlite.connect, path, timeout=BUSY_SECONDS, isolation_level=None, factory=_Connection)
            try:
                stack.callback(_lock(path).close)
                await asyncio.to_thread(inspect, path, starting=True)
                writer = await stack.enter_async_context(connect())
                await _run(writer, _prepare)
                reader = await stack.enter_async_context(connect())
                await reader.execute("PRAGMA query_only = ON")
            except (sqlite3.Error, OSError, ValueError) as error:  # the last is filelock's, for a read-only file
                raise DatabaseUnavailable(
                    f"The database {path} cannot be written ({error}). "
                    "Check DATABASE_PATH, the folder's permissions and the free disk space."
                ) from error
            database = cls(writer, reader, stack)
            await database.scrub()  # the last process may have stopped while it was still trying
            database._opened = stack.pop_all()
            return database

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
        await self._opened.aclose()

    async def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query against one consistent snapshot."""
        return await _run(self._reader, partial(transaction, "BEGIN", lambda db: query(db, *args, **kw)))

    async def write(self, change: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a change durably, all or nothing. Raises `NotSaved` if the disk is full or the file is locked.

        The change may be rolled back and run again, so it must touch nothing but the database.
        """
        self._unsaved += 1
        try:
            return await _run(self._writer, self._commits.add(lambda db: change(db, *args, **kw)))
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
            await _run(self._writer, lambda _db: None)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where the old copies of erased rows would linger.

        A reader, such as a backup, can prevent that. It is then tried again in the background until it succeeds.
        """
        if not await _run(self._writer, _empty_log) and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._keep_scrubbing(), name="scrub")

    async def _keep_scrubbing(self) -> None:
        pause, emptied = FIRST_SCRUB_PAUSE, False
        while not emptied:
            await asyncio.sleep(pause)
            pause, emptied = min(2 * pause, LONGEST_SCRUB_PAUSE), await _run(self._writer, _empty_log)


def _empty_log(db: sqlite3.Connection) -> bool:
    """Whether it could. It waits for no reader, since every move would wait behind it."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.OperationalError:  # a full disk
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")


def _lock(path: Path) -> filelock.ReadWriteLock:
    """An exclusive lock on a file beside the database. The system frees it however the process ends.

    This kind is held through SQLite, as version 1.0.0's is. A `FileLock` and that one would not see each other.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.ReadWriteLock(f"{path.resolve()}.lock", blocking=False, is_singleton=False)
        lock.acquire_write()
    except filelock.Timeout:
        raise DatabaseInUse(f"The database {path} is in use by another Twenty-Nine bot. Stop that one first.") from None
    return lock


def _prepare(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")  # an answered move outlives a power cut
    db.execute("PRAGMA secure_delete = ON")  # erased players do not linger in free pages
    migrate(db)
    db.execute("PRAGMA foreign_keys = ON")
