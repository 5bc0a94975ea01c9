"""Letting redraws through one at a time, so that answers to taps go ahead of them."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.connection.web_api import REQUESTS, RateLimiter
from bot.ui.delivery.picture_queue import PictureQueue

FRAMES_BY_BOT_TOKEN = REQUESTS - 4  # the rest are for pings, threads and a new deal's second message
_FRAMES_FOR_A_SAVE = 15  # three moves of four people; with fewer, the disk sets the pace of the redraws


class RedrawQueue:
    """The queue in which a message waits before it looks at its table, so that the frames in between are never made.

    `saved` waits for the database to catch up.
    """

    def __init__(self, pictures: PictureQueue, saved: Callable[[], Awaitable[None]]) -> None:
        self._pictures = pictures
        self._saved = saved
        self._frames_by_bot_token = RateLimiter(FRAMES_BY_BOT_TOKEN)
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
            await self._frames_by_bot_token.wait()
        await self.admit()
        await self._pictures.wait_for_room()
