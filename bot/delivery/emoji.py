"""Card faces as the application's own emoji."""

import asyncio
import logging
import time
from functools import partial

import discord

from bot.connection.retrying import RetryingJob
from bot.connection.web_api import WebApi
from bot.engine import DECK, Suit
from bot.i18n import speaking
from bot.ui.pictures import draw_emoji
from bot.ui.screen import Face
from bot.ui.words.cards import card_name

log = logging.getLogger(__name__)

_REST_SECONDS = 3600  # after Discord refuses one that it still lists
_FOUR_COLOUR = [Face(card, True) for card in DECK if card.suit in (Suit.DIAMONDS, Suit.CLUBS)]  # the rest are the same


class CardEmoji:
    """Uploads the faces that the application lacks. Nothing waits for that: until then a button is text."""

    def __init__(self, client: discord.Client, web: WebApi) -> None:
        self._client = client
        self._web = web
        self._wanted = [Face(card, False) for card in DECK]
        self._known: dict[Face, discord.PartialEmoji] = {}
        self._resting_until = 0.0
        self._job = RetryingJob("Uploading the card emoji")

    def of(self, face: Face | None) -> discord.PartialEmoji | None:
        if face is None or time.monotonic() < self._resting_until:
            return None
        if face.four_colour and len(self._wanted) == len(DECK):
            self._wanted = self._wanted + _FOUR_COLOUR
            self.check()
        return self._known.get(face) or self._known.get(Face(face.card, False))

    def check(self) -> None:
        self._job.run_soon(self._upload)

    def refused(self) -> None:
        log.warning("Discord refused a card emoji, so buttons are text for a while.")
        self._resting_until = time.monotonic() + _REST_SECONDS
        self.check()

    def close(self) -> None:
        self._job.close()

    async def _listed(self) -> dict[str, discord.Emoji]:
        return {emoji.name: emoji for emoji in await self._web.request(self._client.fetch_application_emojis)}

    async def _upload(self) -> None:
        listed = await self._listed()
        ids = {emoji.id for emoji in listed.values()}
        if any(emoji.id not in ids for emoji in self._known.values()):  # deleted, which explains a refusal
            self._known = {face: emoji for face, emoji in self._known.items() if emoji.id in ids}
            self._resting_until = 0
        for face in self._wanted:
            emoji = listed.get(_name(face))
            if emoji is None:
                image = await asyncio.to_thread(draw_emoji, face.card, four_colour=face.four_colour)
                create = partial(self._client.create_application_emoji, name=_name(face), image=image)
                try:
                    emoji = await self._web.request(create)
                except discord.HTTPException as error:
                    if error.status != 400 or _name(face) not in await self._listed():
                        raise
                    self.check()  # another process has just uploaded it, so start again from the new list
                    return
            self._known[face] = discord.PartialEmoji(name=emoji.name, id=emoji.id)


def _name(face: Face) -> str:
    """A screen reader says an emoji's name."""
    with speaking("en"):
        return card_name(face.card, spoken=True).replace(" ", "_") + ("_4" if face.four_colour else "")
