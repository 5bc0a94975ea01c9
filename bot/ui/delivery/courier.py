"""Sending one screen, in plainer form if Discord refuses its picture or its emoji."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.delivery import errors
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.easel import Easel
from bot.ui.delivery.emoji import CardEmoji
from bot.ui.delivery.layout import FaceEmoji, message_fields
from bot.ui.delivery.turnstile import Turnstile
from bot.ui.screen import Row, Screen

T = TypeVar("T")

REQUEST_SECONDS = 30


class Courier:
    """Every message that the bot sends or edits goes through `deliver`."""

    def __init__(self, client: discord.Client, saved: Callable[[], Awaitable[None]], now: Callable[[], float]) -> None:
        self.budget = Budget(now)
        self.emoji = CardEmoji(client, self.budget, now)
        self._easel = Easel()
        self.turnstile = Turnstile(self._easel, saved, now)

    async def deliver(
        self,
        screen: Screen,
        send: Callable[..., Awaitable[T]],
        *,
        editing: bool = False,
        budgeted: bool = False,
        picture_refused: Callable[[discord.HTTPException], None] | None = None,
    ) -> T:
        """Call `send` with the screen as discord.py's keywords. A bot-token request must be `budgeted`."""

        async def attempt(shown: Screen, emoji: FaceEmoji) -> T:
            fields = message_fields(*await self._easel.draw(shown), emoji, editing)
            if budgeted:
                await self.budget.spend()
            async with asyncio.timeout(REQUEST_SECONDS):
                return await send(**fields)

        try:
            return await attempt(screen, self.emoji.of)
        except discord.HTTPException as error:
            plain = screen.without_pictures()
            blames_emoji = error.code in errors.BAD_EMOJI and self._has_emoji(screen)
            blames_picture = plain != screen and errors.may_be_the_picture(error)
            if not blames_emoji and not blames_picture:
                raise
            sent = await attempt(plain, lambda _face: None)
            if blames_emoji:
                self.emoji.rest()
            if blames_picture and picture_refused:
                picture_refused(error)
            return sent

    def close(self) -> None:
        self.emoji.close()
        self._easel.close()

    def _has_emoji(self, screen: Screen) -> bool:
        buttons = (button for part in screen.parts if isinstance(part, Row) for button in part.buttons)
        return any(self.emoji.of(button.face) for button in buttons)
