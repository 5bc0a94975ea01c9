"""Letting redraws through one at a time, so that answers to taps go ahead of them.

A message waits here before it looks at its table. However long that takes, it then shows the latest state, and the
frames in between are never made.
"""

import asyncio
from collections.abc import Callable

from bot.ui.delivery.budget import REQUESTS, Budget
from bot.ui.delivery.easel import Easel

FRAMES_BY_BOT_TOKEN = REQUESTS - 4  # the rest are for pings, threads and a new deal's second message


class Turnstile:
    """First come, first served."""

    def __init__(self, easel: Easel, now: Callable[[], float]) -> None:
        self._easel = easel
        self._frames_by_bot_token = Budget(now, FRAMES_BY_BOT_TOKEN)
        self._tables = asyncio.Lock()
        self._everyone = asyncio.Lock()

    async def admit(self) -> None:
        """Return once the event loop has had a round for all its other work."""
        async with self._everyone:
            await asyncio.sleep(0)

    async def admit_table(self, *, by_bot_token: bool) -> None:
        """`admit`, once there is also room for a picture and a request."""
        if by_bot_token:
            await self._frames_by_bot_token.spend()
        async with self._tables:
            await self._easel.nearly_free()
        await self.admit()
