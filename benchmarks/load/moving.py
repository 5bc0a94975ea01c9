"""Tables in play: how soon taps are answered, what each move costs, and whether any is lost."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import floor
from benchmarks.load.meters import Watch, Window, longest_stall, megabytes, spread
from benchmarks.load.seeding import for_each, seed, show
from benchmarks.load.stage import make_lifelike, staged
from standin import BotProcess, Party, SimulatedDiscord
from standin.interactions import ANSWER_SECONDS
from standin.process import RUN

_ARRIVALS_A_SECOND = 50  # tables
_WARM_UP_SECONDS = 4


class Load(NamedTuple):
    """Without `tokens` it is the moment after a restart: only the bot's own token can edit a table's message."""

    tables: int
    people: int
    every: float  # seconds between a table's moves
    seconds: float
    scatter: int
    tokens: bool


async def measure(checkout: Path, load: Load, with_floor: bool, processes: int = 1, **settings: object) -> None:
    async with staged(checkout, **settings) as (discord, bot), AsyncExitStack() as stack:
        parties = await seed(discord, bot, load.tables, load.people, load.scatter)
        make_lifelike(discord, bot)
        folder = bot.database.parent  # so that they share a log
        others = [BotProcess(discord, folder, checkout, **bot.settings) for _ in range(processes - 1)]
        bots = [bot, *[await stack.enter_async_context(each) for each in others]]
        for shard, each in enumerate(bots):
            each.settings |= {"SHARD_COUNT": processes, "SHARD_IDS": shard} if others else {}
            await each.start()
        window, moves, stall = await _watch_play(discord, bots, parties, load)
        _report(window, moves, stall, bots)
        for each in bots:
            await each.stop()
        answered = [move for party in parties for move in party.played]
        print(f"  {len(bot.lost(answered))} of {len(answered)} answered moves are missing from the database")
        if with_floor:
            print("  The floor: a bare discord.py bot that sends as many ready-made requests for each tap")
            async with floor.like(window, parties, discord, bot.database.parent / "floor") as bare:
                await bare.start()
                bare_window, _none, stall = await _watch_play(discord, [bare], parties, load._replace(tokens=True))
                _report(bare_window, moves * len(bare_window.interactions) / len(window.interactions), stall, [bare])


async def _watch_play(
    discord: SimulatedDiscord, bots: list[BotProcess], parties: list[Party], load: Load
) -> tuple[Window, int, str]:
    """Also gives the moves made meanwhile, by people or computers, and the longest stall just after."""

    def moves() -> int:
        return sum(map(len, bots[0].move_logs().values())) if bots[0].program == RUN else 0

    async def attend(party: Party, arrival: float) -> None:
        await asyncio.sleep(arrival)
        if not load.tokens:
            await party.open_hands()
        await _keep_tapping(party, load.every * 4 / load.people)

    if load.tokens:
        await for_each(parties, show)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(attend(party, n / _ARRIVALS_A_SECOND)) for n, party in enumerate(parties)]
        if load.tokens:
            await asyncio.sleep(len(parties) / _ARRIVALS_A_SECOND + _WARM_UP_SECONDS)
        before, watch = moves(), Watch(discord, [each.pid for each in bots])
        await asyncio.sleep(load.seconds)
        window = watch.stop()
        gained = moves() - before
        # The window's last taps are answered meanwhile, under the same load.
        stall = await longest_stall(discord, asyncio.sleep(max(ANSWER_SECONDS, load.seconds / 2)))
        for task in playing:
            task.cancel()
    return window, gained, stall


async def _keep_tapping(party: Party, gap: float) -> None:
    """Once in each `gap` seconds. A table that has had to wait makes up the time."""
    rng, slot = random.Random(party.channel.id), time.perf_counter()
    while True:
        await asyncio.sleep(slot + rng.uniform(0, gap) - time.perf_counter())
        slot += gap
        if not await party.move():
            await party.start_match()


def _report(window: Window, moves: float, stall: str, bots: list[BotProcess]) -> None:
    spent, by_bot = window.spent, len(window.by_bot_token)
    counts = {
        "taps": len(window.interactions),
        "requests by interaction token": len(window.calls) - by_bot,
        "by bot token": by_bot,
        "public frames": window.frames,
        "pictures": window.pictures,
    }
    limited = sum(call.status == 429 for call in window.calls)
    print(f"    {spread(window.interactions)}")
    print(f"    {moves / spent.wall:.1f} moves a second, and {1000 * spent.loop / moves:.2f} ms of event loop a move")
    print("    a move: " + ", ".join(f"{count / moves:.2f} {name}" for name, count in counts.items()))
    print(f"    the bot token's busiest second: {window.busiest_second} requests; {limited} answers of 429 in all")
    print(f"    {stall}; at most {sum(megabytes(each.pid, 'VmHWM') for each in bots):.0f} MB")
    print(f"    {spent}")
