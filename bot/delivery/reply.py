"""Answering one interaction, within Discord's three seconds however long the work takes."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.connection import errors
from bot.delivery.layout import modal_of
from bot.delivery.sender import Sender
from bot.delivery.token import Address, Token
from bot.i18n import N_, Refusal
from bot.ui.screen import Form, Screen, screen

DEFER_AFTER_SECONDS = 2.0


class Reply:
    """The answers to one interaction. The first call is its response, and later ones are follow-ups."""

    def __init__(self, interaction: discord.Interaction, sender: Sender, *, private_only: bool) -> None:
        self.token = Token(interaction, private_only=private_only)
        self.tapped_id = interaction.message.id if interaction.message else None
        self.on_private_message = bool(interaction.message and interaction.message.flags.ephemeral)
        self._interaction = interaction
        self._sender = sender
        self._turn = asyncio.Lock()
        self._thinking: Address | None = None  # a placeholder, such as a deferred command leaves
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_late)

    @property
    def on_public_message(self) -> bool:
        return self.tapped_id is not None and not self.on_private_message

    async def show(self, shown: Screen) -> Address:
        """Privately: in place of the private message that was tapped, or else as a new one."""
        if not self.on_private_message:
            return await self.private(shown)
        async with self._turn:
            address = self._tapped()
            answered = self._interaction.response.is_done()
            edit = partial(self.token.edit, address) if answered else self._interaction.response.edit_message
            await self._sender.send(shown, edit, editing=True)
            return address

    async def private(self, shown: Screen | str) -> Address:
        """A new message that only the sender can see."""
        shown = screen(shown) if isinstance(shown, str) else shown
        async with self._turn:
            if self._thinking is None:
                return await self._send(shown, ephemeral=True)
            address = self._thinking
            await self._sender.send(shown, partial(self.token.edit, address), editing=True)
            self._thinking = None
            return address

    async def meanwhile(self, shown: Screen | str) -> None:
        """A new private message, which the next private answer replaces."""
        self._thinking = await self.private(shown)

    async def public(self, shown: Screen) -> Address:
        async with self._turn:
            if self._thinking is not None:  # a private placeholder cannot become public
                await self._sender.send(screen("✅"), partial(self.token.edit, self._thinking), editing=True)
                self._thinking = None
            return await self._send(shown, ephemeral=False)

    async def ask(self, form: Form) -> None:
        """Only a first response can open one, so once the tap has been deferred it must be made again."""
        async with self._turn:
            if self._interaction.response.is_done():
                raise Refusal(N_("I was too slow to open that. Please tap it again."))
            await self._sender.web.request(
                partial(self._interaction.response.send_modal, modal_of(form)), by_bot_token=False
            )

    async def defer(self) -> None:
        """Promise an answer. A tap needs no more; a command shows a private placeholder until it is given."""
        async with self._turn:
            self._timer.cancel()
            if self._interaction.response.is_done():
                return
            is_command = self.tapped_id is None
            defer = partial(self._interaction.response.defer, ephemeral=is_command, thinking=is_command)
            callback = await self._sender.web.request(defer, by_bot_token=False)
            if is_command and callback:
                self._thinking = Address(callback.message_id or 0, self.token, original=True)

    async def acknowledge(self) -> Address:
        """Answer a tap without changing anything, and give the address of the message that was tapped."""
        await self.defer()
        return self._tapped()

    def close(self) -> None:
        """The token keeps the interaction for minutes, and needs none of the message's many components."""
        self._timer.cancel()
        self._interaction.message = self._interaction.data = None

    async def _send(self, shown: Screen, ephemeral: bool) -> Address:
        if self._interaction.response.is_done():
            return await self._sender.send(shown, partial(self.token.post, ephemeral=ephemeral))
        respond = partial(self._interaction.response.send_message, ephemeral=ephemeral)
        callback = await self._sender.send(shown, respond)
        return Address(callback.message_id or 0, self.token, original=True)

    def _tapped(self) -> Address:
        assert self.tapped_id is not None
        return Address(self.tapped_id, self.token, original=True)

    def _defer_late(self) -> None:
        async def defer() -> None:
            with suppress(*errors.FAILURES):
                await self.defer()

        self._deferring = asyncio.create_task(defer())
