"""Keeping the bot token's requests under Discord's global limit of 50 a second."""

import asyncio
from collections import deque
from collections.abc import Callable

PER_SECOND = 45


class Budget:
    """First come, first served. A table has one request waiting at most, so none can crowd out another."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._sent: deque[float] = deque(maxlen=PER_SECOND)
        self._queue = asyncio.Lock()

    async def spend(self) -> None:
        async with self._queue:
            if len(self._sent) == PER_SECOND and (wait := self._sent[0] + 1 - self._now()) > 0:
                await asyncio.sleep(min(wait, 1))
            self._sent.append(self._now())
