"""A table's public messages: the table itself, the results that past deals shrink to, and the ping."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.i18n import speaking
from bot.store import deals, results, tables
from bot.store.choices import Choices
from bot.store.database import Database
from bot.store.tables import Messages
from bot.tables.table import Table
from bot.tables.values import Moment, Stage
from bot.tables.view import view_of_table
from bot.ui import permissions
from bot.ui.delivery.channel import Barred, Channel
from bot.ui.delivery.pings import Pings
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.token import Address
from bot.ui.screen import Screen
from bot.ui.screens.lobby import lobby
from bot.ui.screens.result import deal_result, sealed_result, table_result
from bot.ui.screens.table import table_screen

_MOST_REFUSALS = 3  # to delete one message, which then stays
_MOST_RESULTS = 3  # posted at once, after a long time unable to draw


class TableMessage:
    """A table's public messages. Calls `on_post` whenever the table appears anew, below the players' hands."""

    def __init__(self, channel: Channel, pings: Pings, database: Database, choices: Choices, stored: Messages) -> None:
        self.on_post: Callable[[], None] = lambda: None
        self.address = Address(stored.table) if stored.table else None
        self.channel = channel
        self._database = database
        self._choices = choices
        self._stored = stored
        self._deal = stored.deal
        self._shown: Screen | None = None
        self.drawn: Moment | None = None  # the latest that its readers are known to have been shown
        self._pings = pings
        self._abandoned: set[int] = set()  # earlier copies whose tokens have lapsed
        self._litter: dict[Address, int] = {}  # messages to delete, and how often Discord has refused to
        self.sweeping = RetryingJob("Deleting an old message")
        self._turn = asyncio.Lock()

    def is_behind(self, table: Table) -> bool:
        """Whether the present deal still needs a message of its own. The first deal takes over the lobby's."""
        return max(self._deal, 1) < table.deal_number

    @property
    def has_token(self) -> bool:
        return self.address is not None and self.address.has_token

    def is_at(self, message_id: int | None) -> bool:
        return message_id in self._abandoned or (self.address is not None and self.address.id == message_id)

    def borrow(self, tapped: Address) -> None:
        """A tap on the table's message brings a fresh token to edit it with, or to delete a stale copy."""
        if tapped.id in self._abandoned:
            self._abandoned.remove(tapped.id)
            self._discard(tapped)
        elif self.is_at(tapped.id):
            self.address = tapped

    def lose(self, message_id: int) -> bool:
        lost = self.address is not None and self.address.id == message_id
        if lost:
            self.address = None
        return lost

    def forget_shown(self) -> None:
        self._shown = None

    async def draw(self, table: Table, without_a_hand: tuple[int, ...]) -> None:
        async with self._turn:
            try:
                await self._shrink_past_deals(table)
                current = self.channel.fitted(await self._screen(table, without_a_hand))
                if self.address is None or current != self._shown:
                    await self._put(current)
                self.drawn = table.moment
            finally:
                await self._save(table)

    async def ping(self, table: Table) -> None:
        async with self._turn:
            try:
                here = self.address.id if self.address else None
                await self._pings.keep(table, await self._language(table), here, self._discard)
            finally:
                if self._litter:
                    self.sweeping.run_soon(self._sweep)
                await self._save(table)

    async def answer(self, table: Table, reply: Reply, without_a_hand: tuple[int, ...]) -> None:
        """Make the table the public answer to an interaction, in place of its present message."""
        async with self._turn:
            current = self.channel.fitted(await self._screen(table, without_a_hand))
            address = await (reply.private if table.place.viewer else reply.public)(current)
            old, self.address, self._shown, self._deal = self.address, address, current, table.deal_number
            self.on_post()
            if old is not None:
                self._discard(old)

    async def close(self, table: Table) -> None:
        """The ended table has been drawn, so a restart need not bring it back."""
        await self._database.write(tables.close, table.id)

    async def _screen(self, table: Table, without_a_hand: tuple[int, ...]) -> Screen:
        ended = table.stage is Stage.ENDED
        changes = await self._database.read(results.rating_changes, table.id) if ended else []
        view = view_of_table(table)
        with speaking(await self._language(table)):
            if ended:
                return table_result(view, changes)
            warning = permissions.warning(self.channel.lacking)
            return lobby(view, warning) if table.stage is Stage.LOBBY else table_screen(view, warning, without_a_hand)

    async def _shrink_past_deals(self, table: Table) -> None:
        while self.is_behind(table):
            if self.channel.needs_token and not (self.has_token and self.channel.has_token):
                self._deal = table.deal_number  # follow-ups are scarce, and the present deal comes first
                return
            number = max(self._deal, 1, table.deal_number - _MOST_RESULTS)
            ended = await self._database.read(deals.ended, table.scope, table.id, number)
            with speaking(await self._language(table)):
                result = deal_result(ended) if ended else sealed_result(table.id, number)
            await self._put(result)
            self.address, self._deal, self.channel.pictures = None, number + 1, True

    async def _put(self, shown: Screen) -> None:
        self._shown = None
        if (address := self.address) is not None:
            try:
                await self.channel.edit(address, shown)
            except Barred:
                if not self.channel.has_token:
                    raise
                self.address = None  # a tap's token needs no permission, so the table carries on in a new message
                self._abandoned.add(address.id)
            except discord.HTTPException as error:
                if error.code not in (errors.MESSAGE_GONE, errors.TOO_MANY_EDITS):
                    raise
                self.address = None
                if error.code == errors.TOO_MANY_EDITS:
                    self._discard(address)
        if self.address is None:
            self.address = await self.channel.post(shown)
            self.on_post()
        self._shown = shown

    def _discard(self, address: Address) -> None:
        if self.channel.needs_token and not address.has_token:
            self._abandoned.add(address.id)
        else:
            self._litter[address] = 0

    async def _sweep(self) -> None:
        """Apart from drawing, so that a message that will not go holds nothing up."""
        for address in list(self._litter):
            try:
                with suppress(Barred):
                    await self.channel.delete(address)
                    del self._litter[address]
            except discord.HTTPException as error:
                if errors.is_passing(error):
                    raise
                self._litter[address] += 1
                if self._litter[address] >= _MOST_REFUSALS:
                    del self._litter[address]

    async def _save(self, table: Table) -> None:
        messages = Messages(
            self.address.id if self.address else None,
            self._deal,
            self._pings.address.id if self._pings.address else None,
        )
        if messages != self._stored:
            await self._database.write(tables.save_messages, table.id, messages)
            self._stored = messages

    async def _language(self, table: Table) -> str:
        return (await self._choices.configs.get(table.scope)).language or table.language
