"""What servers and people have chosen. Every tap needs it, so it is kept in memory and written through."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

from bot.store import people, servers
from bot.store.database import Database, NotSaved
from bot.store.sql import Connection

T = TypeVar("T")

_MOST = 20_000


class Cached(Generic[T]):
    """A write-through cache of one value for each id, with the least recently used dropped first.

    One that another process can change is `volatile`: it is read each time, and the cache serves only in an outage.
    """

    def __init__(
        self,
        database: Database,
        load: Callable[[Connection, int], T],
        save: Callable[[Connection, int, T], None],
        volatile: bool = False,
    ) -> None:
        self._volatile = volatile
        self._database = database
        self._load = load
        self._save = save
        self._values: LRUCache[int, T] = LRUCache(_MOST)
        self._changing = asyncio.Lock()

    async def get(self, key: int) -> T:
        if self._volatile:
            with suppress(NotSaved):
                self._values[key] = await self._database.read(self._load, key)
        if key in self._values:
            return self._values[key]
        loaded = await self._database.read(self._load, key)
        return self._values.setdefault(key, loaded)  # a change made meanwhile is newer

    async def change(self, key: int, how: Callable[[T], T]) -> T:
        async with self._changing:
            value = how(await self.get(key))
            await self._database.write(self._save, key, value)
            self._values[key] = value
            return value

    def forget(self, key: int) -> None:
        self._values.pop(key, None)


class Choices:
    """`/29config` by scope, and `/29 settings` by person."""

    def __init__(self, database: Database) -> None:
        self.configs = Cached(database, servers.load_config, servers.save_config)
        self.preferences = Cached(database, people.load_preferences, people.save_preferences, database.shared)
