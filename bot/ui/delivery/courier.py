"""Sending one screen, in plainer form if Discord refuses its picture or its emoji."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import discord

from bot.ui.delivery import errors
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.emoji import CardEmoji
from bot.ui.delivery.layout import FaceEmoji, message_fields
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, Row, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUEST_SECONDS = 30


class Courier:
    """Every message that the bot sends or edits goes through `deliver`."""

    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self.budget = Budget(now)
        self.emoji = CardEmoji(client, self.budget, now)
        self._easel = ThreadPoolExecutor(1, thread_name_prefix="draw")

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
            fields = message_fields(*await self._drawn(shown), emoji, editing)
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
        self._easel.shutdown(wait=False, cancel_futures=True)

    async def _drawn(self, screen: Screen) -> tuple[Screen, dict[int, Picture]]:
        loop = asyncio.get_running_loop()
        try:
            return screen, {
                position: await loop.run_in_executor(self._easel, partial(part.draw, *part.args, **dict(part.keywords)))
                for position, part in enumerate(screen.parts)
                if isinstance(part, Drawing)
            }
        except Exception:
            log.exception("A picture could not be drawn, so its message goes as text.")
            return screen.without_pictures(), {}

    def _has_emoji(self, screen: Screen) -> bool:
        buttons = (button for part in screen.parts if isinstance(part, Row) for button in part.buttons)
        return any(self.emoji.of(button.face) for button in buttons)
