"""`twentynine run` on a host whose clocks a test can move on, so that no test waits for a turn's clock or a retry."""

import asyncio
import signal
import time
from datetime import UTC, datetime
from pathlib import Path

from standin import until

AHEAD = "seconds-ahead"  # a file beside the database, which SIGUSR1 has the bot read
STEP_SECONDS = 5
QUIET_SECONDS = 0.04


class Time:
    """Moves Discord's clock and the bot's together. Make it before the bot starts."""

    def __init__(self, discord, bot):
        self._discord, self._bot, self._ahead = discord, bot, 0
        self._note = bot.database.with_name(AHEAD)
        bot.program = ["tests.sockets.moved_clock"]
        discord.gateway.heartbeat_ms = 50  # discord.py times these on a thread, which the moved clock does not reach

    async def passes(self, seconds):
        for _ in range(seconds // STEP_SECONDS):
            await self.leaps(STEP_SECONDS)
        await self.settle()

    async def leaps(self, seconds):
        """All at once. A long leap has no heartbeats in it, so the bot takes it for a dead gateway too."""
        await self.settle()
        self._ahead += seconds
        self._discord.world.clock.advance(seconds)
        self._note.write_text(str(self._ahead))
        self._bot.signal(signal.SIGUSR1)
        await until(lambda: not self._note.exists())

    async def flows(self, step=0.4):
        """In small steps, each taken once the bot has answered and fallen quiet, until cancelled."""
        while True:
            await until(lambda: all(each.settled.is_set() for each in self._discord.world.interactions.values()))
            await self._discord.gateway.ping()
            await self.leaps(step)

    async def restart(self, meanwhile=lambda: None):
        """Stop the bot, and start one whose clocks are as far on."""
        await self.settle()
        assert await self._bot.stop() == 0
        meanwhile()
        self._note.write_text(str(self._ahead))
        await self._bot.start()

    async def passes_until(self, look, seconds=600):
        for _ in range(seconds // STEP_SECONDS):
            if found := look():
                return found
            await self.passes(STEP_SECONDS)
        raise TimeoutError

    async def settle(self):
        """Wait for a lull, since a request under way would seem to have taken a whole step."""
        calls, seen = self._discord.api.calls, None
        while seen != len(calls):
            seen = len(calls)
            await asyncio.sleep(QUIET_SECONDS)


def run():
    import discord

    from bot.cli import app

    ahead, wall, monotonic = 0, time.time, time.monotonic

    def read_note(*_):
        nonlocal ahead
        ahead = float(Path(AHEAD).read_text())
        Path(AHEAD).unlink()

    if Path(AHEAD).exists():
        read_note()
    signal.signal(signal.SIGUSR1, read_note)
    time.time, time.monotonic = lambda: wall() + ahead, lambda: monotonic() + ahead
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
    app(["run"])


if __name__ == "__main__":
    run()
