"""The open database, of either kind, on SQLAlchemy's asyncio engine."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from bot.downtime import Downtime
from bot.store import facts
from bot.store.errors import UNREACHABLE, Blocked, DatabaseInUse, DatabaseUnavailable, NotSaved
from bot.store.location import Location
from bot.store.postgresql.url import Url
from bot.store.shards import Shards
from bot.store.sql import Connection, Owner, Work
from bot.store.sqlite.backend import Sqlite

__all__ = ["Database", "DatabaseInUse", "DatabaseUnavailable", "NotSaved"]

P = ParamSpec("P")
T = TypeVar("T")

SLOW_SECONDS = 2.0  # a write that takes longer has kept players from acting
LONG_READERS = 2
HEARTBEAT_SECONDS = 60.0  # on PostgreSQL, where a free plan counts every query
FIRST_SCRUB_PAUSE, LONGEST_SCRUB_PAUSE = 0.25, 60.0  # seconds


class Backend(Protocol):
    """What each kind of database does in its own way. It is given one write or scrub at a time."""

    in_doubt: bool  # whether the last commit took place is not yet known
    on_superseded: Callable[[], None]

    async def read(self, query: Work[T]) -> T: ...
    async def write(self, change: Work[T]) -> T: ...
    async def scrub(self) -> bool: ...
    async def close(self) -> None: ...


class Database:
    """Runs plain functions of a `Connection`, each as one transaction. It is `shared` if other processes may too.

    The functions run on the event loop, which they give up at each statement. So none may sleep or compute for long.
    """

    def __init__(self, backend: Backend, location: Location, shards: Shards) -> None:
        self.location = location
        self.shared = shards.share < 1
        self._backend = backend
        self._writing, self._reading, self._slicing = (asyncio.Lock() for _ in range(3))
        self._reading_long = asyncio.Semaphore(LONG_READERS)
        self._under_way: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._last_block: Blocked | None = None
        self._downtime = Downtime(blip=0)
        self._watches: list[tuple[Work[object], Callable[[], None]]] = []
        self._scrubbing: asyncio.Task[None] | None = None
        self._heartbeat = asyncio.create_task(self._keep_beating()) if isinstance(location, Url) else None

    @classmethod
    async def open(cls, location: Location, shards: Shards | None = None) -> "Database":
        """Open it for these shards, creating or migrating it as needed. Raises `DatabaseUnavailable`."""
        owner, readers = Owner(shards or Shards()), 1 + LONG_READERS
        if isinstance(location, Url):
            from bot.store.postgresql.backend import Postgresql  # see `location` for why not above

            return cls(await Postgresql.open(location, owner, readers), location, owner.shards)
        database = cls(await Sqlite.open(location, owner, readers), location, owner.shards)
        await database.scrub()  # the last process may have stopped while it was still trying
        return database

    async def close(self) -> None:
        """Finish what has been asked for, and refuse any more."""
        if self._closed:
            return
        self._closed = True
        for task in (self._heartbeat, self._scrubbing):
            if task:
                task.cancel()
        while self._under_way and not self._backend.in_doubt:  # which could last as long as the server is down
            await asyncio.wait(self._under_way, timeout=0.1)
        await self._backend.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query against one consistent snapshot. They run one at a time, so that taps keep their order."""
        with self._noting_failure():
            return await self._in_turn(self._reading, partial(self._backend.read, lambda db: query(db, *args, **kw)))

    async def read_long(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """The same, for one that grows with somebody's past. Two run at a time, and no other query waits for them."""
        return await self._in_turn(self._reading_long, partial(self._backend.read, lambda db: query(db, *args, **kw)))

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a change durably, all or nothing, even if the caller is cancelled. Raises `NotSaved`.

        The change may be rolled back and run again, so it must touch nothing but the database.
        """
        if self._backend.in_doubt:
            raise Blocked(UNREACHABLE)
        began, last_block = time.monotonic(), self._last_block

        async def write() -> T:
            if self._last_block and self._last_block is not last_block:  # one ahead was blocked, as this would be
                raise self._last_block
            try:
                return await self._backend.write(lambda db: change(db, *args, **kw))
            except Blocked as blocked:
                self._last_block = blocked
                raise

        with self._noting_failure():
            result = await self._in_turn(self._writing, write)
        if time.monotonic() - began > SLOW_SECONDS:
            self._downtime.begin(began)
        self._downtime.end()
        return result

    async def write_in_slices(
        self, change: Callable[Concatenate[Connection, P], bool], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Repeat a small change until it gives False. However many are at it, a move waits for one slice."""
        more = True
        while more:
            async with self._slicing:
                more = await self.write(change, *args, **kw)

    async def lost_seconds(self, since: float) -> float:
        """How long taps could not be saved, from that monotonic time until now. Raises `NotSaved` if still so."""
        await self.write(facts.try_writing)
        return self._downtime.since(since)

    async def scrub(self) -> None:
        """Clear away the old copies of erased rows. If a reader prevents that, it goes on trying in the background."""
        if not await self._try_scrubbing() and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._keep_scrubbing(), name="scrub")

    def watch(self, query: Work[object], listener: Callable[[], None]) -> None:
        """Hear from other processes: at each heartbeat, call the listener if the query finds anything."""
        if self.shared:
            self._watches.append((query, listener))

    def when_superseded(self, listener: Callable[[], None]) -> None:
        """Call it once another process has taken these shards, after which every write is refused."""
        self._backend.on_superseded = listener

    async def _in_turn(self, turn: asyncio.Lock | asyncio.Semaphore, run: Callable[[], Awaitable[T]]) -> T:
        """In a task of its own, since a cancelled transaction would cost its connection and leave its fate unknown."""

        async def wait_and_run() -> T:
            async with turn:
                return await run()

        if self._closed:
            raise Blocked(UNREACHABLE)
        task = asyncio.create_task(wait_and_run(), name="transaction")
        self._under_way.add(task)
        task.add_done_callback(self._forget)
        return await asyncio.shield(task)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._under_way.discard(task)
        if not task.cancelled():
            task.exception()  # its caller may be gone

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        except NotSaved:
            self._downtime.begin(began)
            raise

    async def _try_scrubbing(self) -> bool:
        return await self._in_turn(self._writing, self._backend.scrub)

    async def _keep_scrubbing(self) -> None:
        pause, done = FIRST_SCRUB_PAUSE, False
        while not done:
            await asyncio.sleep(pause)
            pause, done = min(2 * pause, LONGEST_SCRUB_PAUSE), await self._try_scrubbing()

    async def _keep_beating(self) -> None:
        """A write tells other processes that this one is alive, and finds out if it has been superseded."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            with suppress(NotSaved):
                for listener in await self.write(lambda db: [each for query, each in self._watches if query(db)]):
                    listener()
