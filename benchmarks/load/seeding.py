"""Tables in mid-match, each played to a point of its own."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from standin import BotProcess, Party, SimulatedDiscord

TABLES_A_SERVER = 5
CHANNELS_A_SERVER = 30
_AT_ONCE = 30  # tables; many more, and a tap could miss its three seconds
_PATIENCE_SECONDS = 300  # a table that shows nothing new for this long is stuck, and that fails the run
_TURN_SECONDS = 3600  # so that no clock runs out at the first table while the last is opened


async def seed(discord: SimulatedDiscord, bot: BotProcess, tables: int, people: int, scatter: int) -> list[Party]:
    """Up to `scatter` moves are made at each, and then the bot is stopped. Experts take the free seats."""
    world, rng, parties = discord.world, random.Random(29), []
    while len(parties) < tables:
        server = world.add_server()
        channels = [world.add_channel(server) for _ in range(CHANNELS_A_SERVER)]
        parties += [Party.gather(world, each, people, _PATIENCE_SECONDS) for each in channels[:TABLES_A_SERVER]]
    del parties[tables:]

    async def slow_the_clock(party: Party) -> None:
        await party.host.command(party.channel, "/29config", clock=_TURN_SECONDS)

    async def begin(party: Party) -> None:
        await party.start_match()
        await party.play(moves=rng.randint(0, scatter * people // 4))

    await bot.start()
    await for_each(parties[::TABLES_A_SERVER], slow_the_clock)
    await for_each(parties, begin)
    await bot.stop()
    return parties


async def show(party: Party) -> None:
    """Have the table and every hand posted afresh, so that each has a live token."""
    await party.show_table(party.host)
    await party.open_hands()


async def for_each(parties: list[Party], act: Callable[[Party], Awaitable[None]]) -> None:
    room = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(party: Party) -> None:
        async with room:
            await act(party)

    await asyncio.gather(*map(in_turn, parties))
