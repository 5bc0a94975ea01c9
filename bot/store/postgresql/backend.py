"""PostgreSQL for a running bot, through psycopg. A move is three round trips: its BEGIN, its UPDATE and its COMMIT."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import contents
from bot.store.errors import UNREACHABLE, Blocked, NotSaved
from bot.store.postgresql import faults, processes, server
from bot.store.postgresql.url import Url
from bot.store.sql import Connection, Owner, Work, transact

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 0.25
SETTINGS = {
    "lock_timeout": "1500ms",  # short enough to refuse a tap in time, and longer than it takes to find a deadlock
    "idle_in_transaction_session_timeout": "10s",  # so that a frozen process lets go of its locks
    "synchronous_commit": "on",
    "jit": "off",
}


class Postgresql:
    """A writer and its readers, in pools that replace broken connections."""

    def __init__(self, url: Url, owner: Owner, readers: int) -> None:
        self.in_doubt = False
        self.on_superseded: Callable[[], None] = lambda: None
        self._url = url
        self._owner = owner
        self._writer, self._readers = (
            create_async_engine(**server.engine_options(url, owner), pool_size=size) for size in (1, readers)
        )
        self._begin_write, self._begin_read = (server.begin(mode, **SETTINGS) for mode in ("", server.SNAPSHOT))
        self._writes = 0
        self._last_fault = ""
        self._closing = False

    @classmethod
    async def open(cls, url: Url, owner: Owner, readers: int) -> Self:
        def make_ready() -> None:
            with server.connect(url) as db:
                contents.require_current(db, url)
                server.require_fit(db)
                server.require_rights(db)

        await asyncio.to_thread(make_ready)
        backend = cls(url, owner, readers)
        try:
            async with backend._writer.connect() as db:
                await db.run_sync(transact, backend._begin_write, partial(processes.join, owner=owner))
        except BaseException as error:
            await backend._writer.dispose()
            raise faults.unavailable(error, url) if isinstance(error, DBAPIError) else error from None
        return backend

    async def close(self) -> None:
        self._closing = True
        if not self.in_doubt:
            with suppress(NotSaved):
                await self._run(self._writer, self._begin_write, partial(processes.leave, owner=self._owner))
        for engine in (self._readers, self._writer):
            await engine.dispose()

    async def read(self, query: Work[T]) -> T:
        return await self._run(self._readers, self._begin_read, query)

    async def write(self, change: Work[T]) -> T:
        """If the answer to the commit is lost, this finds out what became of it before it says anything."""
        self._writes += 1
        results: list[T] = []

        def change_once(db: Connection) -> T:
            if results:  # this is the second try, after a connection broke during the commit
                raise Blocked(UNREACHABLE)
            results.append(change(db))
            return results[0]

        begin = f"{self._begin_write}; {processes.renewal(self._owner, self._writes)}"
        try:
            return await self._run(self._writer, begin, change_once)
        except Blocked:
            if results and await self._was_committed(self._writes):
                return results[0]
            raise

    async def scrub(self) -> bool:
        """The server's autovacuum does that."""
        return True

    async def _was_committed(self, number: int) -> bool:
        self.in_doubt = True
        try:
            while not self._closing:
                with suppress(NotSaved):
                    asking = partial(processes.has_committed, owner=self._owner, number=number)
                    return await self._run(self._writer, self._begin_write, asking)
                await asyncio.sleep(RETRY_SECONDS)
            return False
        finally:
            self.in_doubt = False

    async def _run(self, engine: AsyncEngine, begin: str, work: Work[T], again: bool = True) -> T:
        """One transaction. A connection that proves dead, as all do after a restart, is replaced once."""
        try:
            async with engine.connect() as db:
                result = await db.run_sync(transact, begin, work)
        except DBAPIError as error:
            if error.connection_invalidated and again:
                return await self._run(engine, begin, work, again=False)
            if faults.state_of(error) == processes.SUPERSEDED:
                self.on_superseded()
                raise Blocked(UNREACHABLE) from None
            if (refusal := faults.refusal(error, self._url)) is None:
                raise
            self._report(refusal.for_host)
            raise refusal from None
        if engine is self._writer:
            self._report("")
        return result

    def _report(self, fault: str) -> None:
        """Each fault once, and not for each tap and each heartbeat."""
        if fault != self._last_fault:
            self._last_fault = fault
            log.warning("%s", fault or f"{self._url} is working again.")
