"""Discord's time, and the ids that are made from it."""

import time

from discord.utils import DISCORD_EPOCH


class Clock:
    """The wall clock, plus whatever a test has added. It ages interactions, their tokens and faults."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._last_id = 0

    def now(self) -> float:
        return time.time() + self._ahead

    def advance(self, seconds: float) -> None:
        self._ahead += seconds

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, int(1000 * self.now() - DISCORD_EPOCH) << 22)
        return self._last_id
