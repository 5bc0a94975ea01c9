"""A table's public message in one place."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from bot.delivery.managed import ManagedMessage, State
from bot.delivery.pacing import Frames, Pacing, must_be_seen
from bot.delivery.pings import Pings
from bot.delivery.reply import Reply
from bot.delivery.sender import Sender
from bot.delivery.token import Token
from bot.delivery.transport import Transport
from bot.downtime import Downtime
from bot.i18n import speaking
from bot.server_config import ServerConfig
from bot.store.choices import Choices
from bot.tables.displays import Display
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Moment, Sleep, Stage
from bot.tables.view import view_of_table
from bot.ui import permissions
from bot.ui.permissions import ChannelFacts
from bot.ui.screen import Screen
from bot.ui.screens.lobby import lobby
from bot.ui.screens.own_tables import waiting_in_private
from bot.ui.screens.result import RatingChanges, table_result
from bot.ui.screens.table import table_screen

BURIED_UNDER = 4  # messages of chat, which with a hand below them fill a phone's screen


class Surroundings(NamedTuple):
    """The parts of the bot that a table's messages use."""

    sender: Sender
    pacing: Pacing
    choices: Choices
    tables: Tables
    rating_changes: Callable[[int], Awaitable[RatingChanges]]  # of an ended table


class Hands(Protocol):
    """What a table's message asks and tells of the players' hands."""

    def without_a_hand(self) -> tuple[int, ...]: ...
    def table_drawn(self, message: "TableMessage", *, moved: bool) -> None: ...


class TableMessage(ManagedMessage):
    """The lobby, then the table, then the result, in one message. It also keeps the pings beside it."""

    def __init__(self, live: LiveTable, display: Display, around: Surroundings, hands: Hands) -> None:
        transport = Transport(around.sender, display.place, tokens_only=display.tokens_only)
        super().__init__(f"table {live.table.id}", transport, around.pacing)
        self.take_over(display.message_id)
        self.seen: Moment | None = None  # the latest that its readers are known to have been shown
        self.unseen = Downtime()  # while a turn cannot be shown for want of a token
        self.told_to_open: tuple[int, ...] = ()
        self.has_shown_the_end = False
        self._live = live
        self._display = display
        self._around = around
        self._hands = hands
        self._frames = Frames(live, around.pacing)
        self._rendered = live.table
        self._chat_below = 0
        self._pings = Pings(transport, display, around.sender, around.choices)

    def table_changed(self) -> None:
        table = self._live.table
        self._frames.note_change()
        if table.deal_number != self._rendered.deal_number:
            self.transport.try_pictures_again()
        if self._chat_below >= BURIED_UNDER and must_be_seen(table):
            self._chat_below = 0
            self.move_down()
        self.refresh(self._pacing.for_computers(table))

    def note_chat(self, message_id: int) -> None:
        self._chat_below += self.address is not None and message_id > self.address.id

    def note_tap(self, channel: ChannelFacts, token: Token | None = None) -> None:
        """Any tap in its place says what the bot may do there, and once answered lends its token."""
        changed = not channel.private_only and self.transport.learn(channel.lacking_for_a_table)
        if token:
            self.transport.lend(token)
        if changed or (token and self.state is not State.SHOWN):
            self.refresh()

    async def show(self, reply: Reply) -> None:
        """Make the table the public answer to an interaction, in place of its present message."""
        with self.answering():
            await self.answer(await self._screen(self._frames.skip_to_latest()), reply.public)

    async def acknowledge(self, reply: Reply) -> None:
        """Answer a tap without a word. If it was on this message, its token edits that from now on."""
        with self.answering():
            tapped = await reply.acknowledge()
            self.transport.lend(reply.token, tapped)
            if tapped.id == self.message_id:
                self.address = tapped

    async def render(self) -> Screen:
        return await self._screen(self._frames.next())

    async def drawn(self) -> None:
        table, moved = self._rendered, self.message_id != self._display.message_id
        if self.state is not State.UNREACHABLE:
            self.seen = table.moment
        if self.state is State.UNREACHABLE and self.transport.needs_token and self.seen != table.moment:
            self.unseen.begin()
        else:
            self.unseen.end()
        if moved:
            self._chat_below = 0
        try:
            await self._pings.keep(self._live.table, self._language(await self._config()), self.message_id)
        finally:
            await self._save()
        self.has_shown_the_end = table.stage is Stage.ENDED
        self._hands.table_drawn(self, moved=moved)
        if table is not self._live.table:
            self.refresh(self._pacing.for_computers(self._live.table))
        elif table.asleep is Sleep.IDLE:
            await self._around.tables.free_place(self._live, self.transport.place)

    async def channel_gone(self) -> None:
        await self._around.tables.lose_place(self.transport.place)

    async def thread_shut(self) -> None:
        await self._around.tables.shut_place(self.transport.place)

    def _slot(self) -> AbstractAsyncContextManager[object]:
        return self._pacing.slots

    async def _screen(self, table: Table) -> Screen:
        self._rendered, self.told_to_open = table, self._hands.without_a_hand()
        view, config = view_of_table(table), await self._config()
        view = self._live.reactions.added_to(view, table) if config.reactions else view
        changes = await self._around.rating_changes(table.id) if table.stage is Stage.ENDED else None
        with speaking(self._language(config)):
            if changes is not None:
                return table_result(view, changes, self._display)
            if table.asleep is Sleep.IDLE:
                return waiting_in_private(view)
            warning = permissions.warning(self.transport.lacking)
            if table.stage is Stage.LOBBY:
                return lobby(view, self._display, warning)
            return table_screen(view, self._display, warning, self.told_to_open)

    async def _save(self) -> None:
        display = self._display._replace(message_id=self.message_id, ping_id=self._pings.message_id)
        if display != self._display:
            await self._around.tables.note_messages(self._live, display)
            self._display = display

    async def _config(self) -> ServerConfig:
        return await self._around.choices.configs.get(self.transport.place.scope)

    def _language(self, config: ServerConfig) -> str:
        return config.language or self._live.table.language
