"""Everything that a running bot holds: the records, the tables and their displays."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.settings import Settings
from bot.store.database import Database, NotSaved
from bot.store.tables import Messages
from bot.study.desk import Desk
from bot.tables.live import LiveTable
from bot.tables.room import Room
from bot.tables.table import Table
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.display import Display
from bot.ui.records import Records


def now() -> float:
    """discord.py's clock, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class Club:
    """What commands and buttons reach through `request.club`."""

    def __init__(
        self, client: discord.Client, settings: Settings, database: Database, online: Callable[[int], bool]
    ) -> None:
        self.settings = settings
        self.records = Records(database, now)
        self.room = Room(database, settings, now, online)
        self.desk = Desk(database, settings.think_ms, now)
        self.courier = Courier(client, database.saved, now)
        self.displays: dict[int, Display] = {}
        self._client = client

    async def restore(self) -> None:
        for live, messages in await self.room.restore():
            self._display(live, messages).refresh()

    async def open_table(self, table: Table) -> Display:
        """Open a table. It is drawn once the caller posts or refreshes its display."""
        return self._display(await self.room.open(table), Messages())

    def display_in(self, channel_id: int) -> Display | None:
        live = self.room.in_channel(channel_id)
        return None if live is None else self.displays[live.table.id]

    async def close(self) -> None:
        for display in self.displays.values():
            display.close()
        self.courier.close()
        self.desk.close()
        try:
            with suppress(NotSaved):
                await self.room.close()
        finally:
            await self.records.database.close()

    def _display(self, live: LiveTable, messages: Messages) -> Display:
        table = live.table
        channel = Channel(self._client, self.courier, table.channel_id)
        finished = partial(self.displays.__delitem__, table.id)
        self.displays[table.id] = Display(live, channel, self.courier, self.records, messages, finished)
        return self.displays[table.id]
