"""Sending one screen, in plainer form if Discord refuses its picture or its emoji."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import discord

from bot.connection import errors
from bot.connection.web_api import WebApi
from bot.delivery.emoji import CardEmoji
from bot.delivery.layout import FaceEmoji, message_fields
from bot.delivery.token import Address, TokenSpent
from bot.faults import traced
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, Row, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")


class Sender:
    """Every message that the bot posts or edits goes through `send`."""

    def __init__(self, client: discord.Client, web: WebApi) -> None:
        self.client = client
        self.web = web
        self.emoji = CardEmoji(client, web)
        self._drawing = ThreadPoolExecutor(1, thread_name_prefix="draw")

    async def send(
        self,
        screen: Screen,
        call: Callable[..., Awaitable[T]],
        picture_refused: Callable[[discord.HTTPException], None] | None = None,
        *,
        editing: bool = False,
        by_bot_token: bool = False,
    ) -> T:
        """Make a call of discord.py's with the screen as its keywords."""

        async def attempt(shown: Screen, emoji: FaceEmoji) -> T:
            fields = message_fields(*await self._with_pictures(shown), emoji, editing)
            return await self.web.request(partial(call, **fields), by_bot_token=by_bot_token, chore=False)

        try:
            return await attempt(screen, self.emoji.of)
        except discord.HTTPException as error:
            blames_emoji = error.code in errors.BAD_EMOJI and self._has_emoji(screen)
            blames_picture = screen.has_picture and errors.may_be_the_picture(error)
            if not blames_emoji and not blames_picture:
                raise
            sent = await attempt(screen.without_pictures(), lambda _face: None)
            if blames_emoji:
                self.emoji.refused()
            if blames_picture and picture_refused:
                picture_refused(error)
            return sent

    async def delete(self, address: Address) -> None:
        """By the message's own token."""
        if address.token is None or not address.token.alive:
            raise TokenSpent
        await self.web.request(partial(address.token.delete, address), by_bot_token=False)

    def close(self) -> None:
        self.emoji.close()
        self._drawing.shutdown(wait=False, cancel_futures=True)

    async def _with_pictures(self, screen: Screen) -> tuple[Screen, dict[int, Picture]]:
        """The screen and its pictures by position, or the screen without them if one cannot be drawn."""
        if not screen.has_picture:
            return screen, {}
        try:
            return screen, await asyncio.get_running_loop().run_in_executor(self._drawing, _pictures_of, screen)
        except Exception as error:
            log.error("A picture could not be drawn, so its message goes as text: %s", traced(error))
            return screen.without_pictures(), {}

    def _has_emoji(self, screen: Screen) -> bool:
        buttons = (button for part in screen.parts if isinstance(part, Row) for button in part.buttons)
        return any(self.emoji.of(button.face) for button in buttons)


def _pictures_of(screen: Screen) -> dict[int, Picture]:
    drawings = ((position, part) for position, part in enumerate(screen.parts) if isinstance(part, Drawing))
    return {position: part.draw(*part.args, **dict(part.keywords)) for position, part in drawings}
