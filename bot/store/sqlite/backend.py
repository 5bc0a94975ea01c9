"""SQLite for a running bot, through aiosqlite: one writer, its readers, and the lock that keeps a second bot out."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import contents, facts, migrating
from bot.store.backup_file import BackupFailed
from bot.store.backup_folder import BackupFolder
from bot.store.errors import DatabaseUnavailable, NotSaved
from bot.store.shards import NEEDS_POSTGRESQL
from bot.store.sql import Connection, Owner, Work, transact
from bot.store.sqlite import faults, file

log = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_SECONDS = 0.5  # short enough to refuse a tap within Discord's three seconds


class Sqlite:
    """The open file. Reads have their own connections, so a slow page never delays a move."""

    in_doubt = False
    on_superseded: Callable[[], None]  # is never called: the lock lasts as long as the process

    def __init__(self, path: Path, owner: Owner, readers: int, unlock: Callable[[], None]) -> None:
        self._path = path
        self._unlock = unlock
        # The driver begins the transaction at the first INSERT, UPDATE or DELETE, which spares each move a statement.
        # What is read before that still holds, since nothing else writes.
        self._writer = _engine(path, owner, 1, "IMMEDIATE", *file.FOR_WRITING)
        self._readers = _engine(path, owner, readers, None, "query_only = ON")

    @classmethod
    async def open(cls, path: Path, owner: Owner, readers: int) -> Self:
        if owner.shards.share < 1:
            raise DatabaseUnavailable(NEEDS_POSTGRESQL)
        with ExitStack() as stack:
            stack.callback(file.lock(path).close)
            try:
                await asyncio.to_thread(_make_ready, path)
            except file.ERRORS as error:
                raise faults.diagnose(error, path).unavailable() from error
            backend = cls(path, owner, readers, stack.pop_all().close)
        try:
            await backend.write(facts.try_writing)
        except NotSaved as refusal:
            await backend.close()
            raise DatabaseUnavailable(refusal.for_host) from None
        return backend

    async def close(self) -> None:
        try:
            await self._readers.dispose()
            await self._writer.dispose()
        finally:
            self._unlock()

    async def read(self, query: Work[T]) -> T:
        return await self._run(self._readers, partial(transact, begin="BEGIN", work=query))

    async def write(self, change: Work[T]) -> T:
        return await self._run(self._writer, partial(_commit, change=change))

    async def scrub(self) -> bool:
        """Empty the write-ahead log, where the old copies of erased rows would linger. A reader can prevent that."""
        with suppress(NotSaved):
            return await self._run(self._writer, _empty_log)
        return False

    async def _run(self, engine: AsyncEngine, work: Work[T]) -> T:
        try:
            async with engine.connect() as db:
                return await db.run_sync(work)
        except DBAPIError as error:
            fault = faults.diagnose(error, self._path)
            if fault.cause is faults.Cause.UNKNOWN:  # the statement is at fault, which is a bug
                raise
            log.warning("%s", fault.unavailable())
            raise fault.refusal() from error


def _engine(path: Path, owner: Owner, connections: int, begin: str | None, *pragmas: str) -> AsyncEngine:
    engine = create_async_engine(
        file.url(path, "aiosqlite", mode="rw"),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": begin},
        execution_options={"owner": owner},
        hide_parameters=True,
        pool_size=connections,
        pool_reset_on_return=None,
    )
    event.listen(engine.sync_engine, "connect", partial(file.set_up, pragmas))
    return engine


def _make_ready(path: Path) -> None:
    """Check the file, and make or migrate it, keeping a copy of it as it was."""
    if 0 < (version := file.inspect(path, starting=True)) < migrating.LATEST:
        try:
            kept = BackupFolder(path).take_before_migration(version)
        except BackupFailed as failure:
            raise DatabaseUnavailable(f"The database was not upgraded, for want of a backup: {failure}") from failure
        log.info("Upgrading the database. As it was, it is kept for a week in %s", kept)
    with file.connect(path) as db:
        contents.require_current(db, path)


def _commit(db: Connection, change: Work[T]) -> T:
    try:
        with db.begin():
            return change(db)
    except DBAPIError:
        db.connection.rollback()  # SQLAlchemy assumes that a failed commit has done so
        raise


def _empty_log(db: Connection) -> bool:
    """Whether it could. It waits for no reader, since every move would wait behind it."""
    patience = db.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
    db.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar_one()
    except OperationalError:  # a full disk
        return False
    finally:
        db.exec_driver_sql(f"PRAGMA busy_timeout = {patience}")
