"""The door to every server's events."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.events import storage
from bot.events.event import Event, Stage
from bot.store import event_tables, events
from bot.store.database import Database

P = ParamSpec("P")

EventKey = tuple[int, int]  # its server, and its id


class Events:
    """Adds, finds and changes events, and tells its listeners of each change once it is saved."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.on_change: list[Callable[[EventKey], None]] = []
        self._database = database
        self._now = now

    async def add(self, event: Event) -> Event:
        return self._told(await self._database.write(storage.add, event, self._now()))

    async def get(self, key: EventKey) -> Event:
        return await self._database.read(storage.load, *key)

    async def change(
        self, key: EventKey, how: Callable[Concatenate[Event, float, P], Event], *args: P.args, **kw: P.kwargs
    ) -> Event:
        """Apply `how(event, now, ...)`. If it refuses, or the write fails, nothing has changed."""
        now = self._now()
        event, changed = await self._database.write(storage.change, *key, lambda old: how(old, now, *args, **kw))
        return self._told(event) if changed else event

    async def restore(self, serves: Callable[[int], bool]) -> list[EventKey]:
        """The unfinished events of this process's servers. Call it before the tables are restored."""
        keys = [key for key in await self._database.read(events.unfinished) if serves(key[0])]
        for _guild_id, event_id in keys:
            await self._database.write(event_tables.give_back_downtime, event_id, self._now())
        return keys

    def _told(self, event: Event) -> Event:
        for listener in self.on_change if event.stage is not Stage.DRAFT else ():
            listener(key_of(event))
        return event


def key_of(event: Event) -> EventKey:
    return event.place.guild_id, event.id
