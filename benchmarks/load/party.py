"""The people at one table. They know only what their messages show."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import NamedTuple

import orjson

from benchmarks.load import payloads
from benchmarks.load.channel import Channel, Message
from benchmarks.load.network import Network
from benchmarks.load.payloads import Json
from bot.ui import ids

_SHOWN_AT_ONCE = 40  # tables
_PATIENCE_SECONDS = 80  # a table that shows nothing new for this long is stuck, and that fails the run


class Offer(NamedTuple):
    """A message, and those of its buttons that are of interest."""

    message: Message
    buttons: list[str]


class Party:
    """Bids low, plays any legal card, and takes a rematch when a match ends."""

    def __init__(self, network: Network, channel: Channel, people: list[int]) -> None:
        self.channel = channel
        self.people = people
        self.accepted: list[str] = []  # the buttons of the moves that were answered without a warning
        self._network = network
        self._rng = random.Random(channel.id)
        self._used: Message | None = None
        self._rematched: set[str] = set()
        network.channels[channel.id] = channel

    async def command(self, user_id: int, name: str) -> None:
        await self._network.interact(self.channel, user_id, payloads.command(name))

    async def open_hands(self) -> None:
        for user_id in self.people:
            await self.command(user_id, "hand")

    async def start_match(self) -> None:
        """From an open lobby."""
        host, *guests = self.people
        for user_id, action in [*((guest, ":join") for guest in guests), (host, ":start")]:
            message, (button,) = await self.wait_for(lambda each, action=action: each.endswith(action))
            await self.tap(user_id, message, button)

    async def play(self, gap: float, until: Callable[[], bool]) -> None:
        """Tap once in each `gap` seconds. A table that has had to wait makes up the time."""
        slot = time.perf_counter()
        while not until():
            due = slot + self._rng.uniform(0, gap)
            slot += gap
            waited = due < time.perf_counter()
            await asyncio.sleep(due - time.perf_counter())
            waited = waited or self._find(self._is_next) is None
            offer = await self.wait_for(self._is_next)
            if until():
                return
            if offer.message.reader:
                await self.move(offer, None if waited else due)
            else:
                self._rematched.add(offer.buttons[0])
                await self.tap(self.people[0], offer.message, offer.buttons[0])
                await self.start_match()

    async def move(self, offer: Offer, due: float | None = None, chosen: str | None = None) -> None:
        message, buttons = offer
        by_move = {ids.parse(button).action: button for button in buttons}
        bid = self._rng.choice(["16", "17", "18", "pass"])
        button = by_move.get(chosen or bid) or by_move.get("pass") or self._rng.choice(buttons)
        self._used = message
        answer = await self.tap(message.reader, message, button, due)
        if "data" in answer and "⚠️" not in answer["data"]["components"][0].get("content", ""):
            self.accepted.append(button)

    async def tap(self, user_id: int, message: Message, button: str, due: float | None = None) -> Json:
        return await self._network.interact(
            self.channel, user_id, payloads.tap(button, orjson.loads(message.text)), due
        )

    async def wait_for(self, wanted: Callable[[str], bool]) -> Offer:
        while (offer := self._find(wanted)) is None:
            self.channel.changed.clear()
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self.channel.changed.wait()
        return offer

    def _find(self, wanted: Callable[[str], bool]) -> Offer | None:
        for message in reversed(self.channel.messages.values()):
            if message is not self._used and (buttons := list(filter(wanted, message.buttons))):
                return Offer(message, buttons)
        return None

    def _is_next(self, button: str) -> bool:
        return is_move(button) or (button.endswith(":rematch") and button not in self._rematched)


async def show_all(parties: list[Party]) -> None:
    """Have every table and hand posted afresh, so that each has a live token."""
    room = asyncio.Semaphore(_SHOWN_AT_ONCE)

    async def show(party: Party) -> None:
        async with room:
            await party.command(party.people[0], "table")
            await party.open_hands()

    await asyncio.gather(*map(show, parties))


def is_move(button: str) -> bool:
    return button.startswith("29:move:")
