"""Sending one screen, in plainer form if Discord refuses its picture or its emoji."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from bot.connection import errors
from bot.connection.web_api import WebApi
from bot.ui.delivery.emoji import CardEmoji
from bot.ui.delivery.layout import FaceEmoji, message_fields
from bot.ui.delivery.picture_queue import PictureQueue
from bot.ui.delivery.redraw_queue import RedrawQueue
from bot.ui.delivery.token import Address, TokenSpent
from bot.ui.screen import Row, Screen

T = TypeVar("T")


class Sender:
    """Every message that the bot posts or edits goes through `send`."""

    def __init__(self, client: discord.Client, web: WebApi) -> None:
        self.web = web
        self.emoji = CardEmoji(client, web)
        self._pictures = PictureQueue()
        self.redraws = RedrawQueue(self._pictures)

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
            fields = message_fields(*await self._pictures.draw(shown), emoji, editing)
            return await self.web.request(partial(call, **fields), by_bot_token=by_bot_token, chore=False)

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
        self.redraws.close()
        self._pictures.close()

    def _has_emoji(self, screen: Screen) -> bool:
        buttons = (button for part in screen.parts if isinstance(part, Row) for button in part.buttons)
        return any(self.emoji.of(button.face) for button in buttons)
