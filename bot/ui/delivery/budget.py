"""Keeping the bot token's requests under Discord's global limit of 50 a second."""

import asyncio
from collections import deque
from collections.abc import Callable

REQUESTS = 48
WINDOW_SECONDS = 1.1  # more than a second, since requests reach Discord closer together than they left


class Budget:
    """First come, first served. A table has one request waiting at most, so none can crowd out another."""

    def __init__(self, now: Callable[[], float], requests: int = REQUESTS) -> None:
        self._now = now
        self._sent: deque[float] = deque(maxlen=requests)
        self._queue = asyncio.Lock()

    async def spend(self) -> None:
        async with self._queue:
            if len(self._sent) == self._sent.maxlen and (wait := self._sent[0] + WINDOW_SECONDS - self._now()) > 0:
                await asyncio.sleep(min(wait, WINDOW_SECONDS))  # the clock may have been set back
            self._sent.append(self._now())
