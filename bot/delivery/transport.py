"""How a place is written to: by the bot's own token, or by the token of a tap. Nothing else asks what kind it is."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.delivery.sender import Sender
from bot.delivery.token import Address, Token, TokenSpent
from bot.tables.displays import Place
from bot.ui import permissions
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

_TOKENS_KEPT = 4  # the newest may have used up its follow-ups
_MOST_REFUSALS = 3  # to delete one message, which then stays


class Unreachable(Exception):
    """Neither the bot's token nor a tap's can write here just now. Asking anyway would count against the bot."""


@dataclass
class Uploads:
    """Whether Discord has refused a picture. A table and the hands beside it share one, so it is asked once."""

    refused: bool = False


class Transport:
    """Posts, edits and deletes messages in one place, for everyone there or, if `private`, for one person.

    Where it is `tokens_only` the bot is not a member, and can write only with the tokens that taps lend it.
    """

    def __init__(self, sender: Sender, place: Place, *, tokens_only: bool = False, private: bool = False) -> None:
        self.place = place
        self.lacking: frozenset[str] = frozenset()
        self._sender = sender
        self._channel = sender.client.get_partial_messageable(place.channel_id)
        self._private = private
        self._tokens_only = self._barred = tokens_only or private
        self.uploads = Uploads()
        self._tokens: deque[Token] = deque(maxlen=_TOKENS_KEPT if tokens_only else 1)
        self._litter: dict[int, tuple[Address, int]] = {}  # messages to delete, and how often that was refused
        self._sweeping = RetryingJob("Deleting an old message")

    @property
    def needs_token(self) -> bool:
        """Whether the bot's own token is shut out for good. So it is in its own DM with someone who has closed that."""
        return self._tokens_only or (self._barred and not self.place.guild_id)

    @property
    def can_post(self) -> bool:
        return not self._barred or any(token.can_post for token in self._tokens)

    def lend(self, token: Token, tapped: Address | None = None) -> None:
        """Keep a tap's token. If the tap was on a stale copy that could not be deleted, now it can be."""
        if self._private or not token.private_only:
            self._tokens.appendleft(token)
        if tapped and tapped.id in self._litter:
            self.discard(tapped)

    def learn(self, lacking: frozenset[str]) -> bool:
        """Take note of the permissions that came with a tap. Gives whether a message may now look different."""
        before = self.lacking, self._barred
        if self._tokens_only:
            lacking -= permissions.essential(lacking)
        if lacking != self.lacking:
            self.lacking, self.uploads.refused = lacking, False
        if not self.needs_token and not permissions.essential(lacking):
            self._barred = False
        return before != (self.lacking, self._barred)

    def bar(self) -> None:
        self._barred = True
        self._tokens.clear()

    def unbar(self) -> None:
        self._barred = self._tokens_only

    def try_pictures_again(self) -> None:
        self.uploads.refused = False

    def fitted(self, screen: Screen) -> Screen:
        return screen.without_pictures() if self.uploads.refused or "attach_files" in self.lacking else screen

    async def post(self, screen: Screen) -> Address:
        """By the bot's token if it can be, since a follow-up shows as a reply, often to an unseen hand."""
        with suppress(Unreachable):
            return Address((await self._as_the_bot(screen, self._channel.send)).id)
        for token in list(self._tokens):
            with suppress(TokenSpent):
                if token.can_post:
                    return await self._send(screen, partial(token.post, ephemeral=self._private))
        raise Unreachable

    async def edit(self, address: Address, screen: Screen) -> None:
        """By the message's own token while that lives, since Discord's global limit does not count it."""
        if address.token and address.has_token:
            with suppress(TokenSpent):
                return await self._send(screen, partial(address.token.edit, address), editing=True)
        await self._as_the_bot(screen, self._channel.get_partial_message(address.id).edit, editing=True)
        return None

    def discard(self, address: Address) -> None:
        """Delete a message as soon as that can be done. Nothing waits for it."""
        self._litter[address.id] = address, 0
        self.sweep()

    def is_discarding(self, message_id: int | None) -> bool:
        return message_id in self._litter

    def sweep(self) -> None:
        if self._litter:
            self._sweeping.run_soon(self._delete_litter)

    def close(self) -> None:
        self._sweeping.close()

    async def _delete_litter(self) -> None:
        for address, refusals in list(self._litter.values()):
            try:
                await self._delete(address)
            except Unreachable:
                continue
            except discord.HTTPException as error:
                if errors.is_transient(error):
                    raise
                if not isinstance(error, discord.NotFound) and refusals + 1 < _MOST_REFUSALS:
                    self._litter[address.id] = address, refusals + 1
                    continue
            del self._litter[address.id]

    async def _delete(self, address: Address) -> None:
        with suppress(TokenSpent):
            return await self._sender.delete(address)
        if self._barred:
            raise Unreachable
        return await self._sender.web.request(self._channel.get_partial_message(address.id).delete)

    async def _as_the_bot(self, screen: Screen, send: Callable[..., Awaitable[T]], *, editing: bool = False) -> T:
        try:
            if not self._barred:
                return await self._send(screen, send, editing=editing, by_bot_token=True)
        except discord.HTTPException as error:
            if error.code not in errors.FORBIDDEN:
                raise
            self._barred = True
        raise Unreachable

    async def _send(self, screen: Screen, send: Callable[..., Awaitable[T]], **how: bool) -> T:
        return await self._sender.send(self.fitted(screen), send, self._picture_refused, **how)

    def _picture_refused(self, error: discord.HTTPException) -> None:
        log.warning(
            "Channel %d refused a picture (%s), so play goes on in text.", self._channel.id, errors.describe(error)
        )
        self.uploads.refused = True
        if error.code == errors.MISSING_PERMISSION:
            self.lacking |= {"attach_files"}
