"""The simulated Discord in this process, and the bot in another."""

import random
import re
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from standin import BotProcess, Limits, SimulatedDiscord
from standin.api.call import ApiCall

ROUND_TRIP = (0.08, 0.16)  # seconds
ROUND_TRIP_WITH_PICTURE = (0.2, 0.4)
HURRIED = {"PACE_SECONDS": 0, "THINK_MS": 1}

_COMPLAINT = re.compile(r" (?:WARNING|ERROR) +(.*)")
_NUMBER = re.compile(r"(?<!HTTP )(?<!code )\b\d+")  # of a table or a move, say, but not of an error


@asynccontextmanager
async def staged(checkout: Path, **settings: object) -> AsyncIterator[tuple[SimulatedDiscord, BotProcess]]:
    """Both are as quick as they can be, until `make_lifelike`. The bot is not yet started."""
    # In the working folder, since the system's temporary one may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".load-", dir=Path.cwd()) as folder:
        discord = SimulatedDiscord(Limits.brief(), check_bodies=False)
        async with discord, BotProcess(discord, Path(folder), checkout, **HURRIED, **settings) as bot:
            yield discord, bot
        complaints = Counter(_NUMBER.sub("N", each) for each in _COMPLAINT.findall(bot.log))
    print(f"  warnings and errors logged: {complaints.total()}; invalid requests: {len(discord.api.mistakes)}")
    for complaint, count in complaints.most_common(3):
        print(f"    {count} of: {complaint[:150]}")


def make_lifelike(discord: SimulatedDiscord, bot: BotProcess) -> None:
    """Round trips and rate limits from now on, and the bot's default settings from its next start."""
    rng = random.Random(29)

    def delay(call: ApiCall) -> float:
        return rng.uniform(*(ROUND_TRIP_WITH_PICTURE if call.pictures else ROUND_TRIP))

    discord.api.delay, discord.api.limits = delay, Limits()
    bot.settings = {name: value for name, value in bot.settings.items() if name not in HURRIED}
