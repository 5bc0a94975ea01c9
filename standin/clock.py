"""Discord's time, and the ids that are made from it."""

import asyncio
import time
from contextlib import suppress

from discord.utils import DISCORD_EPOCH


class SimulatedClock:
    """The wall clock, plus whatever a test has added. It ages interactions, their tokens, limits and faults."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._last_id = 0
        self._advanced = asyncio.Event()

    def now(self) -> float:
        return time.time() + self._ahead

    def advance(self, seconds: float) -> None:
        self._ahead += seconds
        self._advanced.set()
        self._advanced.clear()

    async def sleep(self, seconds: float) -> None:
        """Time that is added counts too."""
        end = self.now() + seconds
        while (left := end - self.now()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._advanced.wait()

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, int(1000 * self.now() - DISCORD_EPOCH) << 22)
        return self._last_id
