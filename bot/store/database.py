"""The open database, of either kind. Queries run on its threads, so none of their work falls on the event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from bot.downtime import Downtime
from bot.store.errors import DatabaseInUse, DatabaseUnavailable, NotSaved
from bot.store.location import Location
from bot.store.postgresql.url import Url
from bot.store.shards import Shards
from bot.store.sql import Connection, Owner, Work
from bot.store.sqlite.backend import Sqlite

__all__ = ["Database", "DatabaseInUse", "DatabaseUnavailable", "NotSaved"]

P = ParamSpec("P")
T = TypeVar("T")

SLOW_SECONDS = 2.0  # a write that takes longer has kept players from acting
_PAUSE_A_WRITE, _LONGEST_PAUSE = 0.002, 0.016  # seconds; short, so that a slow disk does not set the pace of redraws


class Backend(Protocol):
    """What each kind of database does in its own way."""

    on_superseded: Callable[[], None]

    async def read(self, query: Work[T], long: bool) -> T: ...
    async def write(self, change: Work[T]) -> T: ...
    async def scrub(self) -> None: ...
    async def close(self) -> None: ...
    def watch(self, query: Work[object], listener: Callable[[], None]) -> None: ...


class Database:
    """Runs plain functions of a `Connection`, each as one transaction. It is `shared` if other processes may too."""

    def __init__(self, backend: Backend, location: Location, shards: Shards) -> None:
        self.location = location
        self.shared = isinstance(location, Url) and shards.share < 1
        self._backend = backend
        self._unsaved = 0
        self._all_saved = asyncio.Event()
        self._downtime = Downtime(blip=0)
        self._slicing = asyncio.Lock()

    @classmethod
    async def open(cls, location: Location, shards: Shards | None = None) -> "Database":
        """Open it for these shards, creating or migrating it as needed. Raises `DatabaseUnavailable`."""
        owner = Owner(shards or Shards())
        if isinstance(location, Url):
            from bot.store.postgresql.backend import Postgresql  # see `location` for why not above

            return cls(await Postgresql.open(location, owner), location, owner.shards)
        return cls(await Sqlite.open(location, owner), location, owner.shards)

    async def close(self) -> None:
        await self._backend.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query against one consistent snapshot."""
        return await self._noting_failure(self._backend.read(lambda db: query(db, *args, **kw), long=False))

    async def read_long(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """The same, for one that grows with somebody's past. Two run at a time, and no other query waits for them."""
        return await self._backend.read(lambda db: query(db, *args, **kw), long=True)

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a change durably, all or nothing, even if the caller is cancelled. Raises `NotSaved`.

        The change may be rolled back and run again, so it must touch nothing but the database.
        """
        began = time.monotonic()
        self._unsaved += 1
        self._all_saved.clear()
        try:
            result = await self._noting_failure(self._backend.write(lambda db: change(db, *args, **kw)))
        finally:
            self._unsaved -= 1
            if not self._unsaved:
                self._all_saved.set()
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

    async def make_way(self) -> None:
        """Pause while writes are under way. A loop that never rests keeps the interpreter from the writer's thread."""
        if self._unsaved:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(self._unsaved * _PAUSE_A_WRITE, _LONGEST_PAUSE)):
                    await self._all_saved.wait()

    async def lost_seconds(self, since: float) -> float:
        """How long taps could not be saved, from that monotonic time until now. Raises `NotSaved` if still so."""
        await self.write(lambda _db: None)
        return self._downtime.since(since)

    async def scrub(self) -> None:
        """Clear away the old copies of erased rows, as far as the database allows."""
        await self._backend.scrub()

    def watch(self, query: Work[object], listener: Callable[[], None]) -> None:
        """Hear from other processes: about once a second, call the listener if the query finds anything."""
        self._backend.watch(query, listener)

    def when_superseded(self, listener: Callable[[], None]) -> None:
        """Call it once another process has taken these shards, after which every write is refused."""
        self._backend.on_superseded = listener

    async def _noting_failure(self, work: Awaitable[T]) -> T:
        began = time.monotonic()
        try:
            return await work
        except NotSaved:
            self._downtime.begin(began)
            raise
