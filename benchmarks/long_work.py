"""What a large server's long work adds to other servers' taps: `python -m benchmarks.long_work [--postgresql]`.

The real bot runs over sockets. In a small server one table moves and one member asks for the leaderboard, each about
25 times a second, and their waits are set beside those with nothing else going on.
"""

import argparse
import asyncio
import gc
import os
import statistics
import time
from collections.abc import Awaitable
from contextlib import ExitStack

from benchmarks import _large_server
from benchmarks.load.stage import staged
from bot.store import location
from standin import Member, Party, SimulatedDiscord, until
from standin.interactions import ANSWER_SECONDS
from standin.postgresql import Cluster
from standin.process import THIS_CHECKOUT

PAUSE_SECONDS = 0.04
WATCHED_SECONDS = 5  # of work that has no end that a member could see
AFTERMATH_SECONDS = 1
REGULARS = 5
PATIENCE = 300


async def keep_moving(party: Party) -> None:
    while True:
        await party.start_match()
        while await party.move():  # noqa: ASYNC110 - a pace, not a wait
            await asyncio.sleep(PAUSE_SECONDS)


async def keep_asking(party: Party) -> None:
    while True:
        await party.host.command(party.channel, "/29 leaderboard")
        await asyncio.sleep(PAUSE_SECONDS)


async def watch(discord: SimulatedDiscord, others: list[Party], name: str, work: Awaitable[object]) -> None:
    began = time.perf_counter()
    await work
    ended = time.perf_counter()
    await asyncio.sleep(AFTERMATH_SECONDS)
    taps = [each for each in discord.world.interactions.values() if began - PAUSE_SECONDS < each.sent_at]
    await asyncio.gather(*(each.settled.wait() for each in taps))
    print(f"  {name:<34}{ended - began:6.1f} s", end="")
    for party in others:
        waits = [1000 * (each.waited or ANSWER_SECONDS) for each in taps if each.channel is party.channel] or [0]
        p99 = sorted(waits)[len(waits) * 99 // 100]
        print(f"{statistics.median(waits):8.0f}{p99:5.0f}{max(waits):5.0f} of {len(waits):<5}", end="")
    print(flush=True)


async def confirm(party: Party, member: Member, command: str, taps: list[str], until_told: str) -> None:
    await member.command(party.channel, command)
    for action in taps:
        await party.press(member, action)
    await party.wait_for(lambda: any(until_told in each.text for each in party.channel.seen_by(member.id)))


async def measure(matches: int, url: str | None) -> None:
    async with staged(THIS_CHECKOUT) as (discord, bot):
        world = discord.world
        large, small = world.add_server(), world.add_server()
        regulars, finishing = (Party.gather(world, large, people, PATIENCE) for people in (REGULARS, 4))
        others = moving, asking = [Party.gather(world, small, people, PATIENCE) for people in (4, 1)]
        if url:
            bot.settings["DATABASE_URL"] = url
        with location.connect(location.parse(url) if url else bot.database) as db:
            _large_server.fill(db, large.id, [each.id for each in regulars.members], matches)
        rows = [bot.query(f"SELECT count(*) FROM {table}")[0][0] for table in ("people", "partnerships", "deal_seats")]
        print("{:,} matches, {:,} players, {:,} rows of partnerships and {:,} of seats".format(matches, *rows))
        await bot.start()
        await until(lambda: url or "Backed up" in bot.log, PATIENCE)
        os.sync()  # or the disk would still be writing what was just built
        await finishing.start_match(goal=1)
        noise = [asyncio.create_task(keep_moving(moving)), asyncio.create_task(keep_asking(asking))]
        await asyncio.sleep(3)

        def export(member: Member) -> Awaitable[None]:
            return confirm(regulars, member, "/29 settings", ["privacy", "export"], "Here is your data")

        async def sweep() -> None:
            world.add_server()  # the bot then does the chores that it otherwise does every few hours
            await asyncio.sleep(WATCHED_SECONDS)

        first, *rest = regulars.members
        cases = {
            "nothing else": lambda: asyncio.sleep(WATCHED_SECONDS),
            "five exports at once": lambda: asyncio.gather(*map(export, regulars.members)),
            "erasing a regular": lambda: confirm(
                regulars, rest[0], "/29 settings", ["privacy", "ask", "erase"], "been erased"
            ),
            "a month's first match": finishing.play,
            "a new season": lambda: confirm(regulars, first, "/29config", ["season", "confirm"], "The best of"),
            "deleting the past month and week": sweep,
        }
        print(f"  {'':<42}{'moves':>10}{'commands':>25}   (median, p99 and worst wait in ms)")
        for name, work in cases.items():
            await watch(discord, others, name, work())
        for task in noise:
            task.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200_000)
    parser.add_argument("--postgresql", action="store_true", help="on a cluster of its own, in place of SQLite")
    options = parser.parse_args()
    gc.disable()  # a pause in the simulated Discord would be put down to the bot
    with ExitStack() as stack:
        url = stack.enter_context(Cluster()).new_database() if options.postgresql else None
        asyncio.run(measure(options.matches, url))


if __name__ == "__main__":
    main()
