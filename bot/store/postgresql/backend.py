"""PostgreSQL for a running bot: a writer, its readers, and the heartbeat that keeps the process's shards."""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

from sqlalchemy.exc import DBAPIError

from bot.store import contents
from bot.store.commits import Commits
from bot.store.errors import Blocked, NotSaved
from bot.store.postgresql import faults, processes, server
from bot.store.postgresql.url import Url
from bot.store.sql import Connection, Owner, Work

log = logging.getLogger(__name__)

T = TypeVar("T")

BEAT_SECONDS = 1.0
RETRY_SECONDS = 0.25
LONG_READERS = 2  # taps have one, as on SQLite, so that they keep their order
SESSION = {
    "lock_timeout": "1500ms",  # short enough to refuse a tap in time, and longer than it takes to find a deadlock
    "idle_in_transaction_session_timeout": "10s",  # so that a frozen process lets go of its locks
    "synchronous_commit": "on",
    "jit": "off",
}
_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"


class Postgresql:
    """Each transaction runs whole on a thread, on a connection from a pool that replaces broken ones."""

    def __init__(self, url: Url, owner: Owner) -> None:
        self._url = url
        self._owner = owner
        self._loop = asyncio.get_running_loop()
        self._call_on_loop = partial(self._loop.call_soon_threadsafe, context=contextvars.copy_context())
        self._engine = server.engine_for(url, SESSION, pool_size=LONG_READERS + 2, max_overflow=0)
        self._writer, self._reader, self._long_readers = (
            ThreadPoolExecutor(n, "postgresql") for n in (1, 1, LONG_READERS)
        )
        self._commits = Commits(self._transact)
        self._joined = self._in_doubt = False
        self._last_fault = ""
        self._closing = threading.Event()
        self._watches: list[tuple[Work[object], Callable[[], None]]] = []
        self.on_superseded: Callable[[], None] = lambda: None

    @classmethod
    async def open(cls, url: Url, owner: Owner) -> Self:
        backend = cls(url, owner)
        try:
            await backend._on(backend._writer, backend._join)
        except BaseException:
            await backend.close()
            raise
        threading.Thread(target=backend._keep_beating, name="heartbeat", daemon=True).start()
        return backend

    async def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            await self._on(self._writer, self._leave)

    async def read(self, query: Work[T], long: bool) -> T:
        return await self._on(self._long_readers if long else self._reader, partial(self._run, _SNAPSHOT, query))

    async def write(self, change: Work[T]) -> T:
        if self._in_doubt:
            raise Blocked(faults.UNREACHABLE)
        return await self._on(self._writer, partial(self._commits.see_through, self._commits.add(change)))

    async def scrub(self) -> None:
        """The server's autovacuum does that."""

    def watch(self, query: Work[object], listener: Callable[[], None]) -> None:
        self._watches.append((query, listener))

    async def _on(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        """Work that has been asked for is done, even if its caller is cancelled before its turn."""
        return await asyncio.shield(self._loop.run_in_executor(threads, work))

    def _join(self) -> None:
        with server.connect(self._url):
            pass
        try:
            with self._engine.connect() as core, (db := Connection(core, self._owner)).transaction():
                processes.join(db, self._owner)
                contents.require_current(db, self._url)
        except DBAPIError as error:
            raise faults.unavailable(error, self._url) from None
        self._joined = True

    def _leave(self) -> None:
        with suppress(NotSaved):
            if self._joined:
                self._commits.see_through(self._commits.add(processes.leave))
        for threads in (self._reader, self._long_readers):
            threads.shutdown(cancel_futures=True)
        self._writer.shutdown(wait=False)
        self._engine.dispose()

    def _keep_beating(self) -> None:
        """On a thread, so that a busy event loop does not cost the process its shards."""
        while not self._closing.wait(BEAT_SECONDS):
            with suppress(NotSaved, RuntimeError):  # the second if the writer or the loop has just closed
                self._writer.submit(self._commits.see_through, self._commits.add(self._look_around)).result()

    def _look_around(self, db: Connection) -> None:
        for query, listener in self._watches:
            if query(db):
                self._call_on_loop(listener)

    def _transact(self, change: Work[T]) -> T:
        """If the answer to the commit is lost, this finds out what became of it before it says anything."""
        sent: list[tuple[int, T]] = []

        def fenced(db: Connection) -> T:
            if sent:  # this is the second try, after a connection broke during the commit
                raise Blocked(faults.UNREACHABLE)
            number = processes.begin_write(db)
            if number is None:
                self._call_on_loop(self.on_superseded)
                raise Blocked(faults.UNREACHABLE)
            sent.append((number, change(db)))
            return sent[0][1]

        try:
            return self._run("BEGIN", fenced)
        except Blocked:
            if sent and self._find_out(sent[0][0]):
                return sent[0][1]
            raise

    def _find_out(self, number: int) -> bool:
        """Whether that transaction was committed. Meanwhile all other writes are refused."""
        self._in_doubt = True
        try:
            while True:
                with suppress(NotSaved):
                    return self._run("BEGIN", partial(processes.has_committed, number=number))
                if self._closing.wait(RETRY_SECONDS):
                    return False
        finally:
            self._in_doubt = False

    def _run(self, begin: str, work: Work[T], again: bool = True) -> T:
        """One transaction. A connection that proves dead, as all do after a restart, is replaced once."""
        try:
            with self._engine.connect() as core, (db := Connection(core, self._owner)).transaction(begin):
                result = work(db)
        except DBAPIError as error:
            if error.connection_invalidated and again:
                return self._run(begin, work, again=False)
            if (refusal := faults.refusal(error, self._url)) is None:
                raise
            self._report(refusal.for_host)
            raise refusal from None
        if begin != _SNAPSHOT:
            self._report("")
        return result

    def _report(self, fault: str) -> None:
        """Each fault once, and not for each tap and each heartbeat."""
        if fault != self._last_fault:
            self._last_fault = fault
            log.warning("%s", fault or f"{self._url} is working again.")
