"""Many open tables: how soon a new process serves them, and how much memory they take once all are in use."""

import asyncio
import time
from pathlib import Path

from benchmarks.load.meters import Watch, megabytes
from benchmarks.load.party import is_move, show_all
from benchmarks.load.seeding import Seeded
from benchmarks.load.stage import running

_MOVE_SECONDS = 3 / 200


async def measure(path: Path, seeded: list[Seeded], launched: float) -> None:
    imported, empty = time.time() - launched, megabytes()
    async with running(path, seeded) as (bot, _network, parties):
        restored, watch = time.time() - launched, Watch()
        await parties[-1].command(parties[-1].people[0], "hand")
        print(f"  from launch: imports {imported:.1f} s, {len(list(bot.club.room))} tables restored {restored:.1f} s")
        print(f"  the first hand is on show after {time.time() - launched:.1f} s")
        print(f"  memory: {empty:.0f} MB with no tables, {megabytes():.0f} MB restored")
        await show_all(parties)
        async with asyncio.TaskGroup() as moves:
            for party in parties:
                moves.create_task(party.move(await party.wait_for(is_move)))
                await asyncio.sleep(_MOVE_SECONDS)
        watch.stop()
        print(f"  with every table drawn, every hand open and a move made at each: at most {megabytes('VmHWM'):.0f} MB")
        print(f"  {watch.stall}; {watch.cores}")
