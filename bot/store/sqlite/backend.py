"""SQLite for a running bot: one writer, its readers, and the lock that keeps a second process out."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite
from sqlalchemy.exc import DBAPIError

from bot.store import contents
from bot.store.backup_file import BackupFailed
from bot.store.backup_folder import BackupFolder
from bot.store.commits import Commits
from bot.store.errors import DatabaseUnavailable, NotSaved
from bot.store.schema import MIGRATIONS
from bot.store.sql import Connection, Owner, Work
from bot.store.sqlite import faults, file

log = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_SECONDS = 0.5  # short enough to refuse a tap within Discord's three seconds
FIRST_SCRUB_PAUSE, LONGEST_SCRUB_PAUSE = 0.25, 60.0  # seconds
_CALL = "CALL ?"


class _Driver(sqlite3.Connection):
    """A connection with one more statement, `_CALL`, whose parameter is a function to run on it.

    aiosqlite hands its thread one statement at a time. So this makes a whole transaction one hand-over, which keeps
    SQLAlchemy's work off the event loop, and which cancelling its caller cannot cut short.
    """

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:  # noqa: ANN401 - as sqlite3 has it
        if sql != _CALL:
            return super().execute(sql, parameters)
        parameters[0](self)
        return self.cursor()


class _Thread:
    """One of aiosqlite's threads, and the connection that lives on it."""

    db: Connection

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def start(
        cls, path: Path, owner: Owner, stack: AsyncExitStack, prepare: Callable[[sqlite3.Connection], object]
    ) -> Self:
        connecting = aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None, factory=_Driver)
        thread = cls(await stack.enter_async_context(connecting))
        await thread.run(prepare)
        thread.db = await thread.run(partial(file.adopt, owner=owner))
        stack.push_async_callback(thread.run, lambda _driver: thread.db.core.close())
        return thread

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        results: list[T] = []
        await self._connection.execute(_CALL, [lambda driver: results.append(work(driver))])
        return results[0]

    async def read(self, query: Work[T]) -> T:
        def in_a_snapshot(_driver: sqlite3.Connection) -> T:
            with self.db.transaction():
                return query(self.db)

        return await self.run(in_a_snapshot)


class Sqlite:
    """The open file. Reads have their own connections, so a slow page never delays a move, nor an export a page."""

    on_superseded: Callable[[], None]  # is never called: the lock lasts as long as the process

    def __init__(
        self, path: Path, writer: _Thread, reader: _Thread, long_readers: list[_Thread], opened: AsyncExitStack
    ) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._long_readers = asyncio.Queue[_Thread]()
        for each in long_readers:
            self._long_readers.put_nowait(each)
        self._opened = opened
        self._commits = Commits(self._transact)
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, owner: Owner) -> Self:
        async with AsyncExitStack() as stack:
            start = partial(_Thread.start, path, owner, stack)
            try:
                stack.callback(file.lock(path).close)
                await asyncio.to_thread(_back_up_if_old, path)
                writer = await start(file.prepare)
                reader, *long_readers = [await start(_only_read) for _ in range(3)]
                backend = cls(path, writer, reader, long_readers, stack)
                await backend._reader.read(partial(contents.require_current, name=path))
            except file.ERRORS as error:
                raise faults.diagnose(error, path).unavailable() from error
            await backend.scrub()  # the last process may have stopped while it was still trying
            backend._opened = stack.pop_all()
            return backend

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
        await self._opened.aclose()

    async def read(self, query: Work[T], long: bool) -> T:
        reader = await self._long_readers.get() if long else self._reader
        try:
            return await reader.read(query)
        except DBAPIError as error:
            raise self._explained(error) from error
        finally:
            if long:
                self._long_readers.put_nowait(reader)

    async def write(self, change: Work[T]) -> T:
        outcome = self._commits.add(change)
        return await self._writer.run(lambda _driver: self._commits.see_through(outcome))

    async def scrub(self) -> None:
        """Empty the write-ahead log, where the old copies of erased rows would linger.

        A reader, such as a backup, can prevent that. It is then tried again in the background until it succeeds.
        """
        if not await self._writer.run(_empty_log) and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._keep_scrubbing(), name="scrub")

    def watch(self, query: Work[object], listener: Callable[[], None]) -> None:
        """There is no other process to hear from."""

    async def _keep_scrubbing(self) -> None:
        pause, emptied = FIRST_SCRUB_PAUSE, False
        while not emptied:
            await asyncio.sleep(pause)
            pause, emptied = min(2 * pause, LONGEST_SCRUB_PAUSE), await self._writer.run(_empty_log)

    def _transact(self, change: Work[T]) -> T:
        try:
            with self._writer.db.transaction("BEGIN IMMEDIATE"):
                return change(self._writer.db)
        except DBAPIError as error:
            self._writer.db.core.connection.rollback()  # SQLAlchemy assumes that a failed commit has done so
            raise self._explained(error) from error

    def _explained(self, error: DBAPIError) -> NotSaved:
        """Raises the error itself if it is a statement's own, which is a bug and no fault of the file."""
        fault = faults.diagnose(error, self._path)
        if fault.cause is faults.Cause.UNKNOWN:
            raise error
        log.warning("%s", fault.unavailable())
        return fault.refusal()


def _back_up_if_old(path: Path) -> None:
    """Check the file, and keep a copy of it if it is about to be migrated."""
    if 0 < (version := file.inspect(path, starting=True)) < len(MIGRATIONS):
        try:
            kept = BackupFolder(path).take_before_migration(version)
        except BackupFailed as failure:
            raise DatabaseUnavailable(f"The database was not upgraded, for want of a backup: {failure}") from failure
        log.info("Upgrading the database. As it was, it is kept for a week in %s", kept)


def _only_read(driver: sqlite3.Connection) -> None:
    driver.execute("PRAGMA query_only = ON")


def _empty_log(driver: sqlite3.Connection) -> bool:
    """Whether it could. It waits for no reader, since every move would wait behind it."""
    (patience,) = driver.execute("PRAGMA busy_timeout").fetchone()
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        return not driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.OperationalError:  # a full disk
        return False
    finally:
        driver.execute(f"PRAGMA busy_timeout = {patience}")
