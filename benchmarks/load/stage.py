"""The real bot, logged in to the stand-in network."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, redirect_stderr
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.channel import Channel
from benchmarks.load.meters import Complaints
from benchmarks.load.network import Network
from benchmarks.load.party import Party
from benchmarks.load.seeding import Seeded
from bot.app import TwentyNineBot, create_bot
from bot.cli.logs import start_logging
from bot.settings import Settings


class Stage(NamedTuple):
    """A running bot, and the people at the tables that it has restored."""

    bot: TwentyNineBot
    network: Network
    parties: list[Party]


@asynccontextmanager
async def running(path: Path, seeded: list[Seeded], slowness: float = 1.0, **changed: object) -> AsyncIterator[Stage]:
    """With the default settings, whatever the environment says, and with its log in a file."""
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    settings = Settings(**defaults | {"database_path": path} | changed)
    with path.with_suffix(".log").open("w") as log:
        with redirect_stderr(log):
            start_logging(settings)
        complaints = Complaints()
        bot = create_bot(settings)
        logging.getLogger().addHandler(complaints)
        network = Network(bot, slowness)
        parties = [Party(network, Channel(place.guild_id, place.channel_id), place.people) for place in seeded]
        for party, place in zip(parties, seeded, strict=True):
            party.channel.post({}, message_id=place.message_id)
        try:
            await network.log_in()
            bot.dispatch("shard_connect", 0)
            yield Stage(bot, network, parties)
        finally:
            await bot.close()
            logging.basicConfig(handlers=[logging.NullHandler()], force=True)
    print(f"  warnings and errors logged: {complaints.counts.total()}")


def run(measure: Callable[..., Coroutine], *args: object) -> None:
    """What a fresh process does."""
    asyncio.run(measure(*args))
