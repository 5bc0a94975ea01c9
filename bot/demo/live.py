"""The demo's clock, which makes the page follow a game in real time."""

import asyncio
import time
from collections.abc import Sequence

import simcord

from bot.demo.entrants import Entrants
from bot.demo.internals import AdaptedPreview
from bot.demo.strangers import Strangers

TICK_SECONDS = 0.1
LONGEST_STEP_SECONDS = 1.0  # a laptop that wakes from sleep does not run down the turn clock


class LivePage:
    """The demo's open page. It runs the simulated clock, and publishes the channel whenever the bot has changed it."""

    def __init__(
        self, env: simcord.Env, preview: AdaptedPreview, entrants: Sequence[Entrants], strangers: Strangers
    ) -> None:
        self.url = preview.url
        self._env = env
        self._preview = preview
        self._entrants = entrants
        self._strangers = strangers

    async def keep_live(self) -> None:
        """Returns when the session is ended from the page. While no browser has it open, the game waits."""
        before = time.perf_counter()
        while not self._preview.closed:
            async with self._preview.turn:
                before, passed = time.perf_counter(), time.perf_counter() - before
                if self._preview.watched:
                    await self.step(min(passed, LONGEST_STEP_SECONDS))
            await asyncio.sleep(TICK_SECONDS)

    async def step(self, seconds: float) -> None:
        """Let this much time pass, and show what happened in it."""
        await self._env.advance_time(seconds)
        await self._strangers.step()
        for each in self._entrants:
            await each.step(seconds)
        await self._preview.publish()
