"""One message, kept equal to its latest screen. Tables, hands and standings are each one of these."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from enum import Enum, auto

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.delivery.pacing import Pacing
from bot.delivery.token import Address
from bot.delivery.transport import Transport, Unreachable
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

MOST_REPOSTS = 3  # between two changes, in case another bot deletes whatever is posted


class State(Enum):
    """What is known of the message, and so what the next draw does."""

    UNPOSTED = auto()  # there is none: post it
    SHOWN = auto()  # it shows the screen last sent: edit it if that has changed
    UNSURE = auto()  # it may show anything: edit it
    MOVING = auto()  # it is too far up the channel: post it again, and delete the old one
    UNREACHABLE = auto()  # nothing may write to it: try again once a tap has lent its token


class ManagedMessage(ABC):
    """A subclass says what to show, and calls `refresh` when that may have changed. Changes that pile up share a draw.

    Limits, outages, lapsed tokens and deleted messages are dealt with here.
    """

    def __init__(self, name: str, transport: Transport, pacing: Pacing) -> None:
        self.transport = transport
        self.address: Address | None = None
        self.state = State.UNPOSTED
        self.drawing = RetryingJob(f"Drawing {name}")
        self._name = name
        self._pacing = pacing
        self._shown: Screen | None = None
        self._picture_at: float | None = None  # when the last write began, if it had a picture
        self._timer: asyncio.TimerHandle | None = None
        self._answers = 0  # to taps, under way
        self._writes = self._writes_begun = 0
        self._reposts = 0

    @abstractmethod
    async def render(self) -> Screen | None:
        """What the message should show now; None to leave it as it is."""

    async def drawn(self) -> None:  # noqa: B027
        """Called after each draw that will not be tried again, whether or not it got through."""

    async def channel_gone(self) -> None:  # noqa: B027
        """Called when Discord says so."""

    async def thread_shut(self) -> None:  # noqa: B027
        """Called when Discord says that the thread is archived or locked."""

    @property
    def message_id(self) -> int | None:
        return self.address.id if self.address else None

    @property
    def is_reachable(self) -> bool:
        """Whether a change could be shown without waiting for a tap."""
        return bool(self._answers or self.transport.can_post or (self.address and self.address.has_token))

    def take_over(self, message_id: int | None) -> None:
        """Carry on in the message that was posted before a restart, if one was."""
        if message_id:
            self.address, self.state = Address(message_id), State.UNSURE

    def refresh(self, within: float = 0) -> None:
        """Draw it now, or at the latest so many seconds from now."""
        self._reposts = 0
        if not within:
            self._draw_soon()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(within, self._draw_soon)

    def resend(self) -> None:
        """Send the screen even if it is the same, since an edit or the news of a deletion may have been lost."""
        if self.state is State.SHOWN:
            self.state = State.UNSURE
        self.refresh()

    def move_down(self) -> None:
        if self.address:
            self.state = State.MOVING
        self.refresh()

    def deleted(self, message_ids: Collection[int]) -> None:
        if self.message_id in message_ids:
            self.address, self.state = None, State.UNPOSTED
            self._reposts += 1
            if self._reposts <= MOST_REPOSTS:
                self._draw_soon()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """No draw begins while a tap is being answered, and one follows."""
        self._answers += 1
        try:
            yield
        finally:
            self._answers -= 1
            self.refresh()

    async def answer(self, shown: Screen, send: Callable[[Screen], Awaitable[Address]]) -> None:
        """Make the answer to a tap this message. It waits for no draw, and any other copy is deleted."""
        with self.answering():
            await self._write(self.transport.fitted(shown), send)

    def close(self) -> None:
        self._cancel_timer()
        self.drawing.close()
        self.transport.close()

    def _slot(self) -> AbstractAsyncContextManager[object]:
        """Held while it is drawn."""
        return nullcontext()

    def _draw_soon(self) -> None:
        self._cancel_timer()
        self.drawing.run_soon(self._draw, self._wait_out_picture)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _wait_out_picture(self) -> None:
        waited_for = None
        while self._picture_at not in (None, waited_for):  # an answer may bring another meanwhile
            waited_for = self._picture_at or 0
            if (wait := waited_for + self._pacing.between_pictures - time.monotonic()) > 0:
                await asyncio.sleep(wait)

    async def _draw(self) -> None:
        try:
            async with self._slot():
                if self._answers:
                    return
                if shown := await self.render():
                    await self._put(self.transport.fitted(shown))
        except Unreachable:
            self.state = State.UNREACHABLE
        except discord.HTTPException as error:
            await self._give_up(error)
        self.transport.sweep()
        await self.drawn()

    async def _put(self, shown: Screen) -> None:
        if self.state is State.SHOWN and shown == self._shown:
            return
        moving = self.state is State.MOVING and self.transport.can_post
        if self.address is None or moving or not await self._edit(self.address, shown):
            await self._write(shown, self.transport.post)

    async def _edit(self, address: Address, shown: Screen) -> bool:
        """False if it must go on in a new message."""

        async def edit(screen: Screen) -> None:
            await self.transport.edit(address, screen)

        try:
            await self._write(shown, edit)
        except Unreachable:
            return False
        except discord.HTTPException as error:
            if error.code not in (errors.MESSAGE_GONE, errors.TOO_MANY_EDITS):
                raise
            if error.code == errors.MESSAGE_GONE and self.address is address:
                self._found_gone()
            return self.address is not None and self.address.id != address.id  # a tap has brought a newer one
        return True

    def _found_gone(self) -> None:
        self.address, self.state = None, State.UNPOSTED

    async def _write(self, shown: Screen, send: Callable[[Screen], Awaitable[Address | None]]) -> None:
        """Two writes that overlap may land in either order, so after them it is unsure what is shown."""
        alone, self._writes, self._writes_begun = not self._writes, self._writes + 1, self._writes_begun + 1
        number, began = self._writes_begun, time.monotonic()
        self.state = State.UNSURE if self.address else State.UNPOSTED
        try:
            address = await send(shown)
        finally:
            self._writes -= 1
        self._picture_at = began if shown.has_picture else None
        if address:
            old, self.address = self.address, address
            self.state = State.UNSURE if self.state is State.UNPOSTED else self.state
            if old and old.id != address.id:
                self.transport.discard(old)
        if self.state is State.UNSURE and alone and number == self._writes_begun:
            self.state, self._shown = State.SHOWN, shown

    async def _give_up(self, error: discord.HTTPException) -> None:
        """Raises an error that may pass, so that the draw is tried again."""
        if errors.is_transient(error):
            raise error
        self.state = State.UNREACHABLE
        if error.code not in (errors.CHANNEL_GONE, *errors.THREAD_SHUT, *errors.FORBIDDEN):
            return log.warning("Discord refused %s: %s", self._name, errors.describe(error))
        self.transport.bar()
        if error.code == errors.CHANNEL_GONE:
            await self.channel_gone()
        elif error.code in errors.THREAD_SHUT:
            await self.thread_shut()
        return None
