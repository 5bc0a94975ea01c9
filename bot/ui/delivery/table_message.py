"""A table's public messages: the table itself, the results that past deals shrink to, and the ping."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.i18n import speaking
from bot.store import deals, results, tables
from bot.store.tables import Messages
from bot.tables.table import Moment, Stage, Table
from bot.ui import permissions
from bot.ui.delivery import errors
from bot.ui.delivery.channel import Barred, Channel
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.token import Address
from bot.ui.records import Records
from bot.ui.screen import Screen
from bot.ui.screens.lobby import lobby
from bot.ui.screens.result import deal_result, table_result
from bot.ui.screens.table import ping, table_screen

_MOST_RESULTS = 3  # posted at once, after a long time unable to draw


class TableMessage:
    """Calls `on_post` whenever the table appears as a new message, below the players' hands."""

    def __init__(self, channel: Channel, records: Records, stored: Messages) -> None:
        self.on_post: Callable[[], None] = lambda: None
        self.address = Address(stored.table) if stored.table else None
        self._channel = channel
        self._records = records
        self._stored = stored
        self._deal = stored.deal
        self._shown: Screen | None = None
        self._ping = Address(stored.ping) if stored.ping else None
        self._pinged_at: Moment | None = None
        self._turn = asyncio.Lock()

    def is_behind(self, table: Table) -> bool:
        """Whether the present deal still needs a message of its own. The first deal takes over the lobby's."""
        return max(self._deal, 1) < table.deal_number

    def borrow(self, tapped: Address) -> None:
        """A tap on the table's message brings a fresh token to edit it with."""
        if self.address is not None and self.address.id == tapped.id:
            self.address = tapped

    def lose(self, message_id: int) -> bool:
        lost = self.address is not None and self.address.id == message_id
        if lost:
            self.address = None
        return lost

    async def paint(self, table: Table) -> None:
        async with self._turn:
            try:
                await self._shrink_past_deals(table)
                current = self._channel.fitted(await self._screen(table))
                if self.address is None or current != self._shown:
                    await self._put(current)
                await self._keep_ping(table)
            finally:
                await self._save(table)

    async def answer(self, table: Table, reply: Reply) -> None:
        """Make the table the public answer to an interaction, in place of its present message."""
        async with self._turn:
            current = self._channel.fitted(await self._screen(table))
            address = await reply.public(current)
            old, self.address, self._shown, self._deal = self.address, address, current, table.deal_number
            self.on_post()
            if old is not None:
                await self._discard(old)

    async def _screen(self, table: Table) -> Screen:
        ended = table.stage is Stage.ENDED
        changes = await self._records.database.read(results.rating_changes, table.id) if ended else []
        with speaking(await self._language(table)):
            if ended:
                return table_result(table, changes)
            warning = permissions.warning(self._channel.lacking)
            return lobby(table, warning) if table.stage is Stage.LOBBY else table_screen(table, warning)

    async def _shrink_past_deals(self, table: Table) -> None:
        while self.is_behind(table):
            number = max(self._deal, 1, table.deal_number - _MOST_RESULTS)
            ended = await self._records.database.read(deals.ended, table.guild_id, table.id, number)
            assert ended is not None
            with speaking(await self._language(table)):
                result = deal_result(ended)
            await self._put(result)
            self.address, self._deal, self._channel.pictures = None, number + 1, True

    async def _put(self, shown: Screen) -> None:
        self._shown = None
        if (address := self.address) is not None:
            try:
                await self._channel.edit(address, shown)
            except Barred:
                if not self._channel.has_token:
                    raise
                self.address = None  # a tap's token needs no permission, so the table carries on in a new message
            except discord.HTTPException as error:
                if error.code not in (errors.MESSAGE_GONE, errors.TOO_MANY_EDITS):
                    raise
                self.address = None
                if error.code == errors.TOO_MANY_EDITS:
                    await self._discard(address)
        if self.address is None:
            self.address = await self._channel.post(shown)
            self.on_post()
        self._shown = shown

    async def _discard(self, address: Address) -> None:
        with suppress(Barred, *errors.FAILURES):
            await self._channel.delete(address)

    async def _keep_ping(self, table: Table) -> None:
        wanted = table.moment if table.reminded and table.on_turn else None
        if self._ping is not None and wanted is not None and self._pinged_at is None:
            self._pinged_at = wanted  # it was sent before a restart
        if self._ping is not None and (wanted is None or wanted != self._pinged_at):
            await self._channel.delete(self._ping)
            self._ping = None
        if wanted is None or wanted == self._pinged_at:
            self._pinged_at = wanted  # a clock that starts again may ping again
            return
        person = table.people[table.on_turn[0]]
        time_left = table.deadline is not None and table.deadline > self._records.now()
        if person and time_left and (await self._records.preferences.get(person.id)).pings:
            with speaking(await self._language(table)):
                reminder = ping(table, person.id)
            self._ping = await self._channel.post(reminder)
        self._pinged_at = wanted

    async def _save(self, table: Table) -> None:
        messages = Messages(
            self.address.id if self.address else None, self._deal, self._ping.id if self._ping else None
        )
        if messages != self._stored:
            await self._records.database.write(tables.save_messages, table.id, messages)
            self._stored = messages

    async def _language(self, table: Table) -> str:
        return (await self._records.configs.get(table.guild_id)).language or table.language
