"""Letting redraws through one at a time, so that answers to taps go ahead of them.

A message waits here before it looks at its table. However long that takes, it then shows the latest state, and the
frames in between are never made.
"""

import asyncio
from collections.abc import Awaitable, Callable

from bot.ui.delivery.budget import REQUESTS, Budget
from bot.ui.delivery.easel import Easel

FRAMES_BY_BOT_TOKEN = REQUESTS - 4  # the rest are for pings, threads and a new deal's second message
_FRAMES_FOR_A_SAVE = 15  # three moves of four people; with fewer, the disk sets the pace of the redraws


class Turnstile:
    """First come, first served. `saved` waits for the database to catch up."""

    def __init__(self, easel: Easel, saved: Callable[[], Awaitable[None]], now: Callable[[], float]) -> None:
        self._easel = easel
        self._saved = saved
        self._frames_by_bot_token = Budget(now, FRAMES_BY_BOT_TOKEN)
        self._queue = asyncio.Lock()
        self._admitted = 0

    async def admit(self) -> None:
        async with self._queue:
            self._admitted += 1
            if self._admitted % _FRAMES_FOR_A_SAVE == 0:
                await self._saved()  # a loop that is never idle would keep the interpreter from the writer's thread
            await asyncio.sleep(0)  # a round of the loop for all its other work

    async def admit_table(self, *, by_bot_token: bool) -> None:
        """`admit`, and wait for room for a request and a picture too."""
        if by_bot_token:
            await self._frames_by_bot_token.spend()
        await self.admit()
        await self._easel.wait_for_room()
