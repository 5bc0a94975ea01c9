"""All that Discord shows of one table, and what the table does when its channel fails it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.downtime import Downtime
from bot.store.database import NotSaved
from bot.tables import clock, ending, presence
from bot.tables.live import LiveTable, TableOver
from bot.tables.values import Ending, Sleep, Stage
from bot.ui import permissions
from bot.ui.delivery.channel import Barred, Channel
from bot.ui.delivery.hand_message import HandMessage, Reader
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.table_message import TableMessage
from bot.ui.request import ShowHand

MOST_REPOSTS = 3  # between two changes, in case another bot deletes whatever is posted


class Display:
    """A live table's public message and its hands. Calls `finished` once the ended table has been drawn."""

    def __init__(self, live: LiveTable, message: TableMessage, sender: Sender, finished: Callable[[], None]) -> None:
        self.live = live
        self.message = message
        self.channel = message.channel
        self._sender = sender
        self._finished = finished
        self._hands: dict[int, HandMessage] = {}
        self._hands_wait = False
        self._told_to_open: tuple[int, ...] = ()
        self._reposts = 0
        self._replies: set[Reply] = set()  # under way, and each about to lend its token
        self._unseen = Downtime()  # while a turn cannot be shown for want of a token
        self._redraw = RetryingJob(f"Drawing table {live.table.id}")
        live.watchers.append(self.refresh)
        self.channel.on_change, message.on_post = self.refresh, self._bury_hands

    def refresh(self) -> None:
        self._reposts = 0
        self._redraw.run_soon(self._draw, self._admit)
        # A new deal's hands are sent after its table, so that they are below it.
        self._hands_wait = self.message.is_behind(self.live.table)
        if not self._hands_wait:
            self._refresh_hands()

    async def expect(self, reply: Reply) -> None:
        """An interaction has come from the table's place, so the table can be shown again."""
        reply.on_table = self.message.is_at(reply.tapped_id)
        if self.channel.needs_token:
            self._replies = {reply, *(each for each in self._replies if not each.closed.is_set())}
        if self.live.table.asleep:
            with suppress(TableOver, NotSaved):
                await self.live.change(clock.woken)

    async def show_hand(self, reader: Reader, reply: Reply, wanted: ShowHand) -> None:
        try:
            if reply.on_table and self.channel.needs_token:  # one token then serves both messages
                self.message.borrow(await reply.acknowledge())
            await self._hand(reader).answer(reply, wanted)
        finally:
            self._check_hands()

    async def show_table(self, reply: Reply, reader: Reader | None) -> None:
        try:
            await self.message.answer(self.live.table, reply, self._without_a_hand())
        finally:
            self.refresh()
        if reader:
            self._hand(reader).send_with(reply.token)

    async def acknowledge(self, reply: Reply, reader: Reader | None) -> None:
        """Answer a tap on the table. Its token then edits the table, and brings the reader's cards unasked."""
        hand, token = reader and self._hand(reader), None
        if hand:
            hand.expect_token()
        try:
            self.message.borrow(await reply.acknowledge())
            token = reply.token
        finally:
            if hand:
                hand.send_with(token)
                self._check_hands()

    def sleep(self) -> Sleep | None:
        """Why the table must wait for a tap, if every token has lapsed in the middle of play."""
        table = self.live.table
        shown = not self.channel.needs_token or self.channel.has_token or self.message.has_token
        if shown or table.stage is not Stage.PLAYING:
            return None
        return Sleep.SEEN if self.message.drawn == table.moment else Sleep.UNSEEN

    def lost_seconds(self, since: float) -> float:
        """How long the table, or the hand of someone on turn, could not be drawn."""
        waited_for = (self.live.table.people[seat] for seat in self.live.table.on_turn)
        hands = (self._hands[each.id].redraw for each in waited_for if each and each.id in self._hands)
        unseen = self._unseen.since(since) if self.live.table.stage is Stage.PLAYING else 0
        return max(unseen, *(job.downtime.since(since) for job in (self._redraw, *hands)))

    def recheck(self) -> None:
        """Events have been missed, so only an edit can tell whether the message is still there."""
        self.message.forget_shown()
        self.refresh()

    def lose_messages(self, message_ids: Iterable[int]) -> None:
        if any(self.message.lose(message_id) for message_id in message_ids) and self._reposts < MOST_REPOSTS:
            self._reposts += 1
            self._redraw.run_soon(self._draw, self._admit)

    async def lose_channel(self) -> None:
        self.channel.bar()
        with suppress(TableOver, NotSaved):  # if it cannot be saved, the table's own clocks close it
            await self.live.change(ending.end, Ending.CHANNEL_GONE)

    async def shut_thread(self) -> None:
        """Nobody can play in an archived or locked thread, so the table waits. A new message would revive it."""
        self.channel.bar()
        with suppress(TableOver, NotSaved):
            await self.live.change(presence.pause)

    def close(self) -> None:
        for job in (self._redraw, self.message.sweeping, *(hand.redraw for hand in self._hands.values())):
            job.close()

    def _hand(self, reader: Reader) -> HandMessage:
        if reader.user_id not in self._hands:
            self._hands[reader.user_id] = HandMessage(self.live, reader, self._sender, partial(_warning, self.channel))
        self._hands[reader.user_id].reader = reader
        return self._hands[reader.user_id]

    def _without_a_hand(self) -> tuple[int, ...]:
        """The seats whose people must tap before they can be sent their cards."""
        seats = self.live.table.seats if self.live.table.stage is Stage.PLAYING else ()
        hands = {number: self._hands.get(seat.person.id) for number, seat in enumerate(seats) if seat.person}
        return tuple(
            number for number, hand in hands.items() if seats[number].present and not (hand and hand.reachable)
        )

    def _check_hands(self) -> None:
        if self._without_a_hand() != self._told_to_open:
            self._redraw.run_soon(self._draw, self._admit)

    async def _admit(self) -> None:
        if not self.message.has_token:
            for reply in list(self._replies):
                await reply.closed.wait()
        has_token = self.channel.has_token if self.message.address is None else self.message.has_token
        await self._sender.redraws.admit_table(by_bot_token=not (has_token or self.channel.needs_token))

    async def _draw(self) -> None:
        table, self._told_to_open = self.live.table, self._without_a_hand()
        try:
            with suppress(Barred):
                await self.message.draw(table, self._told_to_open)
            if self.channel.needs_token and self.message.drawn != table.moment:
                self._unseen.begin()
            else:
                self._unseen.end()
            with suppress(Barred):
                await self.message.ping(table)
        except discord.HTTPException as error:
            await self._cope_with(error)
        finally:
            if self._hands_wait:
                self._hands_wait = False
                self._refresh_hands()
        if table.stage is Stage.ENDED:
            await self.message.close(table)
            self._redraw.close()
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
            self.channel.bar()  # the hands say what is missing, and hold all that play needs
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
