"""Answering one interaction, within Discord's three seconds however long the work takes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.ui.delivery import errors
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.token import Address, Token
from bot.ui.screen import Screen, screen

DEFER_AFTER_SECONDS = 2.0


class Reply:
    """The first call is the interaction's response, and later ones are follow-ups."""

    def __init__(self, interaction: discord.Interaction, courier: Courier, now: Callable[[], float]) -> None:
        self.token = Token(interaction, now)
        self._interaction = interaction
        self._courier = courier
        self._turn = asyncio.Lock()
        self._thinking: Address | None = None  # the placeholder that a deferred command left
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_late)

    @property
    def on_private_message(self) -> bool:
        """Whether this is a tap on a message that only its sender can see."""
        return self._interaction.message is not None and self._interaction.message.flags.ephemeral

    async def show(self, shown: Screen) -> Address:
        """Privately: in place of the private message that was tapped, or else as a new one."""
        if not self.on_private_message:
            return await self.private(shown)
        async with self._turn:
            address = self._tapped()
            answered = self._interaction.response.is_done()
            edit = partial(self.token.edit, address) if answered else self._interaction.response.edit_message
            await self._courier.deliver(shown, edit, editing=True)
            return address

    async def private(self, shown: Screen | str) -> Address:
        """A new message that only the sender can see."""
        shown = screen(shown) if isinstance(shown, str) else shown
        async with self._turn:
            if self._thinking is None:
                return await self._send(shown, ephemeral=True)
            address = self._thinking
            await self._courier.deliver(shown, partial(self.token.edit, address), editing=True)
            self._thinking = None
            return address

    async def public(self, shown: Screen) -> Address:
        async with self._turn:
            if self._thinking is not None:  # a private placeholder cannot become public
                await self._courier.deliver(screen("✅"), partial(self.token.edit, self._thinking), editing=True)
                self._thinking = None
            return await self._send(shown, ephemeral=False)

    async def defer(self) -> None:
        """Promise an answer. A tap needs no more; a command shows a private placeholder until it is given."""
        async with self._turn:
            self._timer.cancel()
            if self._interaction.response.is_done():
                return
            is_command = self._interaction.message is None
            callback = await self._interaction.response.defer(ephemeral=is_command, thinking=is_command)
            if is_command and callback:
                self._thinking = Address(callback.message_id or 0, self.token, original=True)

    async def acknowledge(self) -> Address:
        """Answer a tap without changing anything, and give the address of the message that was tapped."""
        await self.defer()
        return self._tapped()

    def close(self) -> None:
        """The token may be kept for as long as its table is. The tapped message, most of its bulk, need not be."""
        self._timer.cancel()
        self._interaction.message = self._interaction.data = None
        if self._interaction.response.is_done():
            del self._interaction.response._parent  # a cycle, which only a full garbage collection would free

    async def _send(self, shown: Screen, ephemeral: bool) -> Address:
        if self._interaction.response.is_done():
            return await self._courier.deliver(shown, partial(self.token.post, ephemeral=ephemeral))
        respond = partial(self._interaction.response.send_message, ephemeral=ephemeral)
        callback = await self._courier.deliver(shown, respond)
        return Address(callback.message_id or 0, self.token, original=True)

    def _tapped(self) -> Address:
        assert self._interaction.message is not None
        return Address(self._interaction.message.id, self.token, original=True)

    def _defer_late(self) -> None:
        async def defer() -> None:
            with suppress(*errors.FAILURES):
                await self.defer()

        self._deferring = asyncio.create_task(defer())
