"""An interaction's token, which posts and edits messages for 15 minutes outside the global rate limit."""
# ruff: noqa: ANN401 - the fields are discord.py's own keywords

import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot.connection import errors, internals

T = TypeVar("T")

LIFE_SECONDS = 15 * 60 - 30
FOLLOW_UPS = 5  # where only a person has installed the application


class TokenSpent(Exception):
    """The token has expired, been refused or used up its follow-ups. The request is never tried again."""


class Token:
    """An interaction's token. It raises `TokenSpent` instead of making a request that is bound to fail."""

    def __init__(self, interaction: discord.Interaction, *, private_only: bool) -> None:
        self.private_only = private_only  # Discord shows what it posts to its sender alone
        self._interaction = interaction
        self._expires = time.monotonic() + LIFE_SECONDS
        self._posts_left = FOLLOW_UPS if internals.by_user_install_alone(interaction) else math.inf

    @property
    def alive(self) -> bool:
        return time.monotonic() < self._expires

    @property
    def can_post(self) -> bool:
        """One that cannot may still edit."""
        return self.alive and self._posts_left > 0

    async def post(self, **fields: Any) -> "Address":
        if not self.can_post:
            raise TokenSpent
        self._posts_left -= 1
        message: discord.WebhookMessage = await self._use(partial(self._interaction.followup.send, wait=True, **fields))
        if message.flags.ephemeral and not fields.get("ephemeral"):  # it took the place of a private placeholder
            self._expires = -math.inf
            raise TokenSpent
        return Address(message.id, self)

    async def edit(self, address: "Address", **fields: Any) -> None:
        if address.original:
            await self._use(partial(self._interaction.edit_original_response, **fields))
        else:
            await self._use(partial(self._interaction.followup.edit_message, address.id, **fields))

    async def delete(self, address: "Address") -> None:
        if address.original:
            await self._use(self._interaction.delete_original_response)
        else:
            await self._use(partial(self._interaction.followup.delete_message, address.id))

    async def _use(self, request: Callable[[], Awaitable[T]]) -> T:
        if not self.alive:
            raise TokenSpent
        try:
            return await request()
        except discord.HTTPException as error:
            if error.code == errors.TOO_MANY_FOLLOW_UPS:
                self._posts_left = 0
            elif error.code in errors.TOKEN_SPENT or error.status == 401:
                self._expires = -math.inf
            else:
                raise
            raise TokenSpent from None


class Address(NamedTuple):
    """A message, and the token that can change it, if any."""

    id: int
    token: Token | None = None
    original: bool = False  # it is the token's own response, or the message that was tapped

    @property
    def has_token(self) -> bool:
        return self.token is not None and self.token.alive
