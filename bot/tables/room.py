"""All the tables that this process runs."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from bot.i18n import N_, Refusal
from bot.settings import Settings
from bot.store import tables as stored_tables
from bot.store.database import Database
from bot.store.tables import Messages
from bot.tables import clock, storage
from bot.tables.live import LiveTable, TableOver
from bot.tables.table import Stage, Table
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper


class ChannelTaken(Exception):
    """The channel already has a table."""

    def __init__(self, live: LiveTable) -> None:
        self.live = live


class Room:
    """Opens, finds and restores tables. `online(guild_id)` says whether that server's taps can reach us."""

    def __init__(
        self, database: Database, settings: Settings, now: Callable[[], float], online: Callable[[int], bool]
    ) -> None:
        self.thinker = Thinker(settings.think_ms, now)
        self._database = database
        self._settings = settings
        self._now = now
        self._online = online
        self._by_channel: dict[int, LiveTable] = {}
        self._timekeepers: dict[int, Timekeeper] = {}
        self._opening = asyncio.Lock()

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_channel.values()))

    def in_channel(self, channel_id: int) -> LiveTable | None:
        return self._by_channel.get(channel_id)

    def find(self, channel_id: int, table_id: int) -> LiveTable:
        """The table that a button names. Looking it up by channel keeps out every other server's."""
        live = self.in_channel(channel_id)
        if live is None or live.table.id != table_id:
            raise TableOver
        return live

    def require_space(self, guild_id: int) -> None:
        if len(self._by_channel) >= self._settings.max_tables:
            raise Refusal(N_("Every table I can run is in use just now. Please try again in a few minutes."))
        most = self._settings.max_tables_per_server
        if sum(live.table.guild_id == guild_id for live in self._by_channel.values()) >= most:
            raise Refusal(N_("This server is at its limit of open tables ({most}). Please wait for one."), most=most)

    async def open(self, table: Table) -> LiveTable:
        """Store a new table and begin running it."""
        async with self._opening:
            if live := self.in_channel(table.channel_id):
                raise ChannelTaken(live)
            self.require_space(table.guild_id)
            now = self._now()
            return self._run(await self._database.write(storage.add, clock.restarted(table, now), now))

    async def restore(self) -> list[tuple[LiveTable, Messages]]:
        restored = await self._database.write(storage.restore, self._now())
        return [(self._run(table), messages) for table, messages in restored]

    async def close(self) -> None:
        for timekeeper in self._timekeepers.values():
            timekeeper.stop()
        self.thinker.close()
        if self._timekeepers:  # after a failed start, the time spent down is still owed
            await self._database.write(stored_tables.note_alive, self._now())

    def _run(self, table: Table) -> LiveTable:
        live = LiveTable(table, self._database, self._now)
        if table.stage is not Stage.ENDED:
            online = partial(self._online, table.guild_id)
            timekeeper = Timekeeper(live, self.thinker, self._settings.pace_seconds, self._now, online)
            self._by_channel[table.channel_id] = live
            self._timekeepers[table.id] = timekeeper
            live.watchers += [timekeeper.plan, partial(self._release, live)]
            timekeeper.plan()
        return live

    def _release(self, live: LiveTable) -> None:
        if live.table.stage is Stage.ENDED:
            del self._by_channel[live.table.channel_id], self._timekeepers[live.table.id]
