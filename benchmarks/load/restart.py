"""Many open tables: how soon a new process serves them, and how much memory they take once all are in use."""

import asyncio
import time
from pathlib import Path

from benchmarks.load.meters import Watch, longest_stall, megabytes
from benchmarks.load.seeding import for_each, seed, show
from benchmarks.load.stage import make_lifelike, staged
from standin import Party

_MOVE_SECONDS = 3 / 200


async def measure(checkout: Path, tables: int, scatter: int) -> None:
    async with staged(checkout) as (discord, bot):
        await bot.start()
        empty = megabytes(bot.pid)
        await bot.stop()
        parties = await seed(discord, bot, tables, 4, scatter)
        make_lifelike(discord, bot)
        launched = time.perf_counter()
        await bot.start()
        connected = time.perf_counter() - launched
        await parties[-1].host.command(parties[-1].channel, "/29 hand")
        print(f"  from launch: connected in {connected:.1f} s, a hand shown in {time.perf_counter() - launched:.1f} s")
        print(f"  memory: {empty:.0f} MB with no tables, {megabytes(bot.pid):.0f} MB restored")
        watch = Watch(discord, [bot.pid])
        stall = await longest_stall(discord, _use_each(parties))
        window, peak = watch.stop(), megabytes(bot.pid, "VmHWM")
        print(f"  with every table drawn, every hand open and a move made at each: at most {peak:.0f} MB")
        print(f"  {stall}; {window.spent}")


async def _use_each(parties: list[Party]) -> None:
    await for_each(parties, show)
    async with asyncio.TaskGroup() as moves:
        for party in parties:
            moves.create_task(party.move())
            await asyncio.sleep(_MOVE_SECONDS)
