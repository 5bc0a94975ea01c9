"""Memory over thousands of finished deals.

Playing every card by a tap would take over an hour. So most tables are one person and three experts who play the
auction and then end the table, which has computers finish the deal. Every table has a new channel and new people.
"""

import asyncio
import itertools
from pathlib import Path

from benchmarks.load.meters import TimeUsed, megabytes
from benchmarks.load.stage import staged
from standin import Party
from standin.party import moves_on
from standin.places import SimulatedServer
from standin.world import World

WHOLE_MATCH_EVERY = 1000  # tables: two people and two experts tap out every card of a match to 6
PICTURES_EVERY = 10  # the other channels lack Attach Files
_AT_ONCE = 30
_SERVERS = 200
_LINGER_SECONDS = 5  # for a closed table's last edits
_PATIENCE_SECONDS = 120


async def measure(checkout: Path, deals: int) -> None:
    async with staged(checkout) as (discord, bot):
        servers, numbers, finished = [discord.world.add_server() for _ in range(_SERVERS)], itertools.count(1), 0
        await bot.start()

        async def keep_playing() -> None:
            while finished < deals:
                number = next(numbers)
                await _one_table(discord.world, servers[number % _SERVERS], number)

        async with asyncio.TaskGroup() as playing:
            for _ in range(_AT_ONCE):
                playing.create_task(keep_playing())
            while finished < deals:
                await asyncio.sleep(0.5)
                reported, ((finished,),) = finished, bot.query("SELECT count(ended_at) FROM deals")
                if 10 * finished // deals > 10 * reported // deals:
                    print(f"  {finished:>6} deals: {megabytes(bot.pid):.1f} MB")
        print(f"  {next(numbers) - 1} tables, {len(discord.world.interactions)} taps and commands", end=", ")
        print(f"{TimeUsed.so_far([bot.pid]).bot:.0f} s of the bot's processor time")


async def _one_table(world: World, server: SimulatedServer, number: int) -> None:
    whole_match = number % WHOLE_MATCH_EVERY == 0
    channel = world.add_channel(server, attach_files=number % PICTURES_EVERY != 0)
    party = Party.gather(world, channel, 2 if whole_match else 1, _PATIENCE_SECONDS)
    await party.start_match()
    while (shown := await party.next_turn()).reader:
        if whole_match or "pass" in moves_on(shown):
            await party.move()
        else:
            asked = await party.from_menu(party.host, "end")
            if asked.response and (confirm := asked.response.control("confirm")):
                await party.host.tap(asked.response, confirm)
            await party.wait_for(lambda: any(each.control("rematch") for each in channel.seen_by(None)))
            break
    # The channel goes too, or discord.py's list of channels would pass for a leak.
    asyncio.get_running_loop().call_later(_LINGER_SECONDS, world.delete_channel, channel)
