"""The door to every server's events."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.features.events import event_tables, queries, storage
from bot.features.events.event import Event, EventStage
from bot.store.database import Database
from bot.tables.displays import Place

P = ParamSpec("P")

EventKey = tuple[int, int]  # its server, and its id


class Events:
    """Adds, finds and changes events, and tells its listeners of each change once it is saved."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.on_change: list[Callable[[EventKey], None]] = []
        self.on_put_away: list[Callable[[EventKey], None]] = []
        self.running: dict[EventKey, Place] = {}  # those that are posted and not yet put away
        self._database = database
        self._now = now

    async def add(self, event: Event) -> Event:
        return self._told(await self._database.write(storage.add, event, self._now()))

    async def get(self, key: EventKey) -> Event:
        return await self._database.read(storage.load, *key)

    async def open_in(self, place: Place) -> Event | None:
        event_id = await self._database.read(queries.open_in, place.channel_id)
        return await self.get((place.guild_id, event_id)) if event_id else None

    async def change(
        self, key: EventKey, how: Callable[Concatenate[Event, float, P], Event], *args: P.args, **kw: P.kwargs
    ) -> Event:
        """Apply `how(event, now, ...)`. If it refuses, or the write fails, nothing has changed."""
        now = self._now()
        event, changed = await self._database.write(storage.change, *key, lambda old: how(old, now, *args, **kw))
        return self._told(event) if changed else event

    async def note_announced(self, key: EventKey, winners: tuple[int, ...]) -> None:
        """Its end has been told, so the next night of a weekly event is posted."""
        for event in await self._database.write(storage.note_announced, *key, winners, self._now()):
            self._told(event)

    async def restore(self, serves: Callable[[int], bool]) -> None:
        """Find the unfinished events of this process's servers. Call it before the tables are restored."""
        for key in await self._database.read(queries.unfinished):
            if serves(key[0]):
                await self._database.write(event_tables.give_back_downtime, key[1], self._now())
                self.running[key] = (await self.get(key)).place

    def resume(self) -> None:
        """Call it once the servers are known, since no thread can be opened until then."""
        for key in list(self.running):
            self._tell(key)

    async def put_away(self, event: Event) -> None:
        """All has been said and shown of it, so unless it has changed since, a restart need not bring it back."""
        if await self._database.write(storage.close, event) and key_of(event) in self.running:
            del self.running[key_of(event)]
            for listener in self.on_put_away:
                listener(key_of(event))

    async def message_of(self, key: EventKey) -> int | None:
        return await self._database.read(queries.message_of, key[1])

    async def save_message(self, key: EventKey, message_id: int) -> None:
        await self._database.write(queries.save_message, key[1], message_id)

    def _told(self, event: Event) -> Event:
        if event.stage is not EventStage.DRAFT:
            self.running[key_of(event)] = event.place
            self._tell(key_of(event))
        return event

    def _tell(self, key: EventKey) -> None:
        for listener in self.on_change:
            listener(key)


def key_of(event: Event) -> EventKey:
    return event.place.guild_id, event.id
