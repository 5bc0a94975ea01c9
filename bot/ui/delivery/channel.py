"""Public messages in one channel, by the bot's own token or an interaction's."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.connection import errors
from bot.tables.spec import Place
from bot.ui import permissions
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.token import Address, Token, TokenSpent
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

SLOW_SECONDS = 2  # an edit that takes this long has waited for the channel's own limit
_TOKENS_KEPT = 4  # the newest may have used up its follow-ups


class Barred(Exception):
    """The bot may not write here just now. Asking again would only count against it."""


class Channel:
    """A table's channel, and what the bot may do there. Calls `on_change` when that has changed."""

    def __init__(self, client: discord.Client, place: Place, sender: Sender, *, tokens_only: bool) -> None:
        self.tokens_only = tokens_only
        self.lacking: frozenset[str] = frozenset()
        self.pictures = True
        self.on_change: Callable[[], None] = lambda: None
        self._place = place
        self._channel = client.get_partial_messageable(place.channel_id)
        self._sender = sender
        self._barred = tokens_only
        self._throttled = False
        self._news = False
        self._tokens: deque[Token] = deque(maxlen=_TOKENS_KEPT if tokens_only else 1)

    @property
    def has_token(self) -> bool:
        """Whether a tap's token can still post here."""
        return any(token.can_post for token in self._tokens)

    @property
    def needs_token(self) -> bool:
        """Whether the bot's own token is shut out for good. So it is in its own DM with someone who has closed that."""
        return self.tokens_only or (self._barred and not self._place.guild_id)

    def learn(self, lacking: frozenset[str], token: Token | None = None) -> None:
        """Take note of the permissions that came with a tap. A change is drawn once the tap can lend its token."""
        if self.tokens_only:
            lacking -= permissions.essential(lacking)
        if lacking != self.lacking:
            self.lacking, self.pictures, self._news = lacking, True, True
        if self._barred and not self.needs_token and not permissions.essential(lacking):
            self._barred, self._news = False, True
        if token:
            self._tokens.appendleft(token)
        if token and (self._news or self._barred):
            self._news = False
            self.on_change()

    def bar(self) -> None:
        self._barred = True
        self._tokens.clear()

    def unbar(self) -> None:
        self._barred = self.tokens_only
        self.on_change()

    def fitted(self, screen: Screen) -> Screen:
        return screen if self.pictures and "attach_files" not in self.lacking else screen.without_pictures()

    async def post(self, screen: Screen) -> Address:
        """By the bot's token if it can be, since a follow-up shows as a reply, often to a hand that others cannot see.

        Whichever token posts a table must make all its edits too, so an interaction's takes over when the bot's
        is short of requests, or has held up this channel's table.
        """
        if not screen.pings and (self._throttled or not self._sender.web.has_spare_requests):
            with suppress(TokenSpent):
                return await self._follow_up(screen)
        try:
            return Address((await self._as_the_bot(screen, self._channel.send)).id)
        except Barred:
            with suppress(TokenSpent):
                return await self._follow_up(screen)  # it needs no permission
            raise

    async def edit(self, address: Address, screen: Screen) -> None:
        if address.token and address.has_token:
            with suppress(TokenSpent):
                return await self._send(screen, partial(address.token.edit, address), editing=True)
        began = time.monotonic()
        await self._as_the_bot(screen, self._channel.get_partial_message(address.id).edit, editing=True)
        self._throttled |= time.monotonic() - began > SLOW_SECONDS
        return None

    async def delete(self, address: Address) -> None:
        with suppress(discord.NotFound):
            with suppress(TokenSpent):
                return await self._sender.delete(address)
            if self._barred:
                raise Barred
            await self._sender.web.request(self._channel.get_partial_message(address.id).delete)
        return None

    async def _follow_up(self, screen: Screen) -> Address:
        for token in [each for each in self._tokens if each.can_post]:
            with suppress(TokenSpent):
                return await self._send(screen, partial(token.post, ephemeral=bool(self._place.viewer)))
        raise TokenSpent

    async def _as_the_bot(self, screen: Screen, send: Callable[..., Awaitable[T]], *, editing: bool = False) -> T:
        try:
            if not self._barred:
                return await self._send(screen, send, editing=editing, by_bot_token=True)
        except discord.HTTPException as error:
            if error.code not in errors.FORBIDDEN:
                raise
            self._barred = True
        raise Barred

    async def _send(self, screen: Screen, send: Callable[..., Awaitable[T]], **how: bool) -> T:
        return await self._sender.send(self.fitted(screen), send, self._picture_refused, **how)

    def _picture_refused(self, error: discord.HTTPException) -> None:
        log.warning(
            "Channel %d refused a picture (%s), so play goes on in text.", self._channel.id, errors.describe(error)
        )
        self.pictures = False
        if error.code == errors.MISSING_PERMISSION:
            self.lacking |= {"attach_files"}
