"""All that Discord shows of one table, and what the table does when its channel fails it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import discord

from bot.store import tables
from bot.store.database import NotSaved
from bot.store.tables import Messages
from bot.tables import ending, presence
from bot.tables.live import LiveTable, TableOver
from bot.tables.table import Ending, Stage
from bot.ui import permissions
from bot.ui.delivery import errors
from bot.ui.delivery.channel import Barred, Channel
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.hand_message import HandMessage, Reader
from bot.ui.delivery.painter import Painter
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.table_message import TableMessage
from bot.ui.records import Records

MOST_REPOSTS = 3  # between two changes, in case another bot deletes whatever is posted


class Display:
    """Watches a live table. It calls `finished` once the table has ended and its last message is drawn."""

    def __init__(
        self,
        live: LiveTable,
        channel: Channel,
        courier: Courier,
        records: Records,
        messages: Messages,
        finished: Callable[[], None],
    ) -> None:
        self.live = live
        self.channel = channel
        self.message = TableMessage(channel, records, messages)
        self._courier = courier
        self._records = records
        self._finished = finished
        self._hands: dict[int, HandMessage] = {}
        self._hands_wait = False
        self._reposts = 0
        self._painter = Painter(f"Table {live.table.id}")
        live.watchers.append(self.refresh)
        channel.on_change, self.message.on_post = self.refresh, self._bury_hands

    def refresh(self) -> None:
        self._reposts = 0
        self._painter.refresh(self._admit, self._paint)
        # A new deal's hands are sent after its table, so that they are below it.
        self._hands_wait = self.message.is_behind(self.live.table)
        if not self._hands_wait:
            self._refresh_hands()

    def hand(self, reader: Reader) -> HandMessage:
        if reader.user_id not in self._hands:
            self._hands[reader.user_id] = HandMessage(self.live, reader, self._courier, partial(_warning, self.channel))
        self._hands[reader.user_id].reader = reader
        return self._hands[reader.user_id]

    async def post(self, reply: Reply) -> None:
        try:
            await self.message.answer(self.live.table, reply)
        finally:
            self.refresh()

    def lose_messages(self, message_ids: Iterable[int]) -> None:
        if any(self.message.lose(message_id) for message_id in message_ids) and self._reposts < MOST_REPOSTS:
            self._reposts += 1
            self._painter.refresh(self._admit, self._paint)

    async def lose_channel(self) -> None:
        self.channel.bar(tokens_too=True)
        with suppress(TableOver, NotSaved):  # if it cannot be saved, the table's own clocks close it
            await self.live.change(ending.end, Ending.CHANNEL_GONE)

    async def shut_thread(self) -> None:
        """Nobody can play in an archived or locked thread, so the table waits. A new message would revive it."""
        self.channel.bar(tokens_too=True)
        with suppress(TableOver, NotSaved):
            await self.live.change(presence.pause)

    def close(self) -> None:
        self._painter.close()
        for hand in self._hands.values():
            hand.close()

    async def _admit(self) -> None:
        address = self.message.address
        has_token = self.channel.has_token if address is None else address.token is not None and address.token.alive
        await self._courier.turnstile.admit_table(by_bot_token=not has_token)

    async def _paint(self) -> None:
        table = self.live.table
        try:
            with suppress(Barred):
                await self.message.paint(table)
        except discord.HTTPException as error:
            await self._cope_with(error)
        finally:
            if self._hands_wait:
                self._hands_wait = False
                self._refresh_hands()
        if table.stage is Stage.ENDED:
            await self._records.database.write(tables.close, table.id)
            self._painter.close()
            # With no cycle of references left, the table is freed at once, and not by a long collection.
            self.live.watchers.clear()
            self.channel.on_change = self.message.on_post = lambda: None
            self._finished()

    async def _cope_with(self, error: discord.HTTPException) -> None:
        if error.code == errors.CHANNEL_GONE:
            await self.lose_channel()
        elif error.code in errors.THREAD_SHUT:
            await self.shut_thread()
        elif error.code in errors.FORBIDDEN:
            self.channel.bar(tokens_too=True)  # the hands say what is missing, and hold all that play needs
        elif errors.is_passing(error) or self.live.table.stage is not Stage.ENDED:
            raise error

    def _bury_hands(self) -> None:
        self._hands_wait = True
        for hand in self._hands.values():
            hand.bring_down()

    def _refresh_hands(self) -> None:
        for hand in self._hands.values():
            hand.refresh()


def _warning(channel: Channel) -> str | None:
    return permissions.warning(permissions.essential(channel.lacking))
