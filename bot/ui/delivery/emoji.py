"""Card faces as the application's own emoji, uploaded once."""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.engine import DECK, Suit
from bot.i18n import speaking
from bot.ui.delivery import errors
from bot.ui.delivery.budget import Budget
from bot.ui.pictures import draw_emoji
from bot.ui.screen import Face
from bot.ui.words.cards import card_name

log = logging.getLogger(__name__)

_REST_SECONDS = 3600  # after Discord refuses one


class CardEmoji:
    """Nothing waits for these: a button goes without its face until it is there."""

    def __init__(self, client: discord.Client, budget: Budget, now: Callable[[], float]) -> None:
        self._client = client
        self._budget = budget
        self._now = now
        self._known: dict[Face, discord.PartialEmoji] = {}
        self._uploads: dict[bool, asyncio.Task[None]] = {}
        self._resting_until = 0.0

    def of(self, face: Face | None) -> discord.PartialEmoji | None:
        if face is None or self._now() < self._resting_until:
            return None
        self.prepare(face.four_colour)
        return self._known.get(face) or self._known.get(Face(face.card, four_colour=False))

    def prepare(self, four_colour: bool = False) -> None:
        """Begin uploading whichever faces of a deck the application lacks."""
        if four_colour not in self._uploads:
            self._uploads[four_colour] = asyncio.create_task(self._upload(four_colour), name="emoji")

    def rest(self) -> None:
        log.warning("Discord refused a card emoji, so buttons are text for an hour.")
        self._resting_until = self._now() + _REST_SECONDS

    def close(self) -> None:
        for task in self._uploads.values():
            task.cancel()

    async def _upload(self, four_colour: bool) -> None:
        # Spades and hearts are the same in both decks.
        cards = [card for card in DECK if not four_colour or card.suit in (Suit.DIAMONDS, Suit.CLUBS)]
        try:
            await self._budget.spend()
            uploaded = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
            for face in (Face(card, four_colour) for card in cards):
                emoji = uploaded.get(_name(face))
                if emoji is None:
                    image = await asyncio.to_thread(draw_emoji, face.card, four_colour=four_colour)
                    await self._budget.spend()
                    emoji = await self._client.create_application_emoji(name=_name(face), image=image)
                self._known[face] = discord.PartialEmoji(name=emoji.name, id=emoji.id)
        except errors.FAILURES as error:
            log.warning("The card emoji could not be uploaded (%s), so buttons are text.", errors.describe(error))


def _name(face: Face) -> str:
    """A screen reader says an emoji's name."""
    with speaking("en"):
        return card_name(face.card, spoken=True).replace(" ", "_") + ("_4" if face.four_colour else "")
