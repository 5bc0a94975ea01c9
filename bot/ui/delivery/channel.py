"""Public messages in one channel: by an interaction's token where there is one, and otherwise by the bot's."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import TypeVar

import discord

from bot.ui import permissions
from bot.ui.delivery import errors
from bot.ui.delivery.courier import REQUEST_SECONDS, Courier
from bot.ui.delivery.token import Address, Token, TokenSpent
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")


class Barred(Exception):
    """The bot may not write here just now. Asking again would only count against it."""


class Channel:
    """Remembers what the bot may do here, from each tap and each refusal. Calls `on_change` when it may do more."""

    def __init__(self, client: discord.Client, courier: Courier, channel_id: int) -> None:
        self.lacking: frozenset[str] = frozenset()
        self.pictures = True
        self.on_change: Callable[[], None] = lambda: None
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self._courier = courier
        self._barred = False
        self._news = False
        self._token: Token | None = None

    @property
    def has_token(self) -> bool:
        return self._token is not None and self._token.alive

    def learn(self, lacking: frozenset[str]) -> None:
        """Take note of the permissions that came with a tap. A change is drawn once the tap lends its token."""
        if lacking != self.lacking:
            self.lacking, self.pictures, self._news = lacking, True, True
        if self._barred and not permissions.essential(lacking):
            self._barred, self._news = False, True

    def lend(self, token: Token) -> None:
        self._token = token
        if self._news or self._barred:
            self._news = False
            self.on_change()

    def bar(self, *, tokens_too: bool = False) -> None:
        self._barred = True
        if tokens_too:
            self._token = None

    def unbar(self) -> None:
        self._barred = False
        self.on_change()

    def fitted(self, screen: Screen) -> Screen:
        return screen if self.pictures and "attach_files" not in self.lacking else screen.without_pictures()

    async def post(self, screen: Screen) -> Address:
        if self._token and self.has_token:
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
            with self._as_the_bot():
                await self._courier.budget.spend()
                async with asyncio.timeout(REQUEST_SECONDS):
                    await self._channel.get_partial_message(address.id).delete()
        return None

    async def _deliver(
        self, screen: Screen, send: Callable[..., Awaitable[T]], *, editing: bool = False, budgeted: bool = False
    ) -> T:
        with self._as_the_bot() if budgeted else nullcontext():
            return await self._courier.deliver(
                self.fitted(screen), send, editing=editing, budgeted=budgeted, picture_refused=self._picture_refused
            )

    @contextmanager
    def _as_the_bot(self) -> Iterator[None]:
        if self._barred:
            raise Barred
        try:
            yield
        except discord.HTTPException as error:
            if error.code not in errors.FORBIDDEN:
                raise
            self.bar()
            raise Barred from None
        except TimeoutError:
            # discord.py holds back every request while one sleeps out a global rate limit, and if that one is
            # cancelled it never lets them go.
            if gate := self._client.http._global_over:
                gate.set()
            raise

    def _picture_refused(self, error: discord.HTTPException) -> None:
        log.warning(
            "Channel %d refused a picture (%s), so play goes on in text.", self._channel.id, errors.describe(error)
        )
        self.pictures = False
        if error.code == errors.MISSING_PERMISSION:
            self.lacking |= {"attach_files"}
