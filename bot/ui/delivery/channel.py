"""Public messages in one channel: by an interaction's token where there is one, and otherwise by the bot's."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.ui import permissions
from bot.ui.delivery import errors
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.token import Address, Token, TokenSpent
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")


class Barred(Exception):
    """The bot may not write here just now. Asking again would only count against it."""


class Channel:
    """Remembers what the bot may do here, from each tap and each refusal."""

    def __init__(self, client: discord.Client, courier: Courier, channel_id: int) -> None:
        self.lacking: frozenset[str] = frozenset()
        self.barred = False
        self.pictures = True
        self._channel = client.get_partial_messageable(channel_id)
        self._courier = courier
        self._token: Token | None = None

    def learn(self, lacking: frozenset[str]) -> None:
        self.lacking = lacking
        self.barred = self.barred and bool(permissions.essential(lacking))

    def lend(self, token: Token) -> None:
        self._token = token

    def fitted(self, screen: Screen) -> Screen:
        return screen if self.pictures and "attach_files" not in self.lacking else screen.without_pictures()

    async def post(self, screen: Screen) -> Address:
        if self._token and self._token.alive:
            with suppress(TokenSpent):
                return await self._deliver(screen, self._token.post)
        message = await self._deliver(screen, self._channel.send, budgeted=True)
        return Address(message.id)

    async def edit(self, address: Address, screen: Screen) -> None:
        if address.token and address.token.alive:
            with suppress(TokenSpent):
                return await self._deliver(screen, partial(address.token.edit, address), editing=True)
        edit = self._channel.get_partial_message(address.id).edit
        await self._deliver(screen, edit, editing=True, budgeted=True)
        return None

    async def delete(self, address: Address) -> None:
        with suppress(discord.NotFound):
            if address.token:
                with suppress(TokenSpent):
                    return await address.token.delete(address)
            if self.barred:
                raise Barred
            await self._courier.budget.spend()
            await self._channel.get_partial_message(address.id).delete()
        return None

    async def _deliver(
        self, screen: Screen, send: Callable[..., Awaitable[T]], *, editing: bool = False, budgeted: bool = False
    ) -> T:
        if budgeted and self.barred:
            raise Barred
        return await self._courier.deliver(
            self.fitted(screen), send, editing=editing, budgeted=budgeted, picture_refused=self._picture_refused
        )

    def _picture_refused(self, error: discord.HTTPException) -> None:
        log.warning(
            "Channel %d refused a picture (%s), so play goes on in text.", self._channel.id, errors.describe(error)
        )
        self.pictures = False
        if error.code == errors.MISSING_PERMISSION:
            self.lacking |= {"attach_files"}
