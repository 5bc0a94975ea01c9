"""Memory over thousands of finished deals, and what is left behind when the last table has closed.

Playing every card by a tap would take over an hour. So most tables are one person and three experts who play the
auction and then type `/29 end`, which has computers finish the deal. Every table has a new channel and new people.
"""

import asyncio
import gc
import itertools
import sqlite3
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

import discord

from benchmarks.load.channel import Channel
from benchmarks.load.meters import full_collections, megabytes
from benchmarks.load.network import Network
from benchmarks.load.party import Party, is_move
from benchmarks.load.stage import running
from bot.tables.live import LiveTable
from bot.ui import ids
from bot.ui.delivery.display import Display

WHOLE_MATCH_EVERY = 1000  # tables: two people and two experts tap out every card of a match to 6
PICTURES_EVERY = 10  # the other channels lack Attach Files
EXPIRED_TOKENS_EVERY = 10  # so that the last frame takes the bot's token
_AT_ONCE = 40
_SERVERS = 200
_LINGER_SECONDS = 3  # for a closed table's last edits
_BUCKET_SECONDS = 300  # discord.py drops a bucket that has been idle this long, when it next makes one
_KINDS = (LiveTable, Display, discord.ui.View, discord.ui.LayoutView, discord.Interaction, asyncio.Task)


async def measure(path: Path, deals: int) -> None:
    async with running(path, [], slowness=0.02, pace_seconds=0, think_ms=1) as (bot, network, _parties):
        database, numbers, finished = bot.club.records.database, itertools.count(), 0
        before, collections = await _census(), full_collections()

        async def keep_playing() -> None:
            while finished < deals:
                await _one_table(network, next(numbers))

        async with asyncio.TaskGroup() as playing:
            for _ in range(_AT_ONCE):
                playing.create_task(keep_playing())
            while finished < deals:
                await asyncio.sleep(0.5)
                reported, finished = finished, await database.read(_finished_deals)
                if 10 * finished // deals > 10 * reported // deals:
                    print(f"  {finished:>6} deals: {megabytes():.1f} MB, {sys.getallocatedblocks()} Python allocations")
        print(f"  {full_collections() - collections} full garbage collections on the way")
        after, buckets = await _census(), len(bot.http._buckets)
        print(f"  {await database.read(_finished_deals)} deals at {next(numbers)} tables", end=", ")
        print(
            f"{len(network.traffic.waits)} taps and commands, {network.traffic.counts['pictures']} pictures", end=", "
        )
        print(f"{time.process_time():.0f} s of processor time")
        print("  before and after: " + ", ".join(f"{k.__name__} {before[k]} and {after[k]}" for k in _KINDS))
        loop = asyncio.get_running_loop()
        with mock.patch.object(loop, "time", side_effect=lambda: time.monotonic() + _BUCKET_SECONDS):
            await _one_table(network, next(n for n in numbers if n % EXPIRED_TOKENS_EVERY == 1))
        print(f"  discord.py's rate-limit buckets: {buckets}, and {len(bot.http._buckets)} five minutes later")


async def _one_table(network: Network, number: int) -> None:
    whole_match, first = number % WHOLE_MATCH_EVERY == 0, 10**18 + 8 * number
    channel = Channel(10**18 + number % _SERVERS, first + 4)
    channel.permissions.attach_files = number % PICTURES_EVERY == 0
    party = Party(network, channel, [first, first + 1] if whole_match else [first])
    await party.command(first, "start")
    await party.start_match()
    while (offer := await party.wait_for(lambda button: is_move(button) or _is_rematch(button))).message.reader:
        bids = [action for button in offer.buttons if (action := ids.parse(button).action).isdigit()]
        if whole_match:
            await party.move(offer)
        elif bids or any(button.endswith(":pass") for button in offer.buttons):
            await party.move(offer, chosen=max(bids, default="pass"))
        else:
            channel.tokens_expired = number % EXPIRED_TOKENS_EVERY == 1
            await party.command(first, "end")
            await party.wait_for(_is_rematch)
            break
    asyncio.get_running_loop().call_later(_LINGER_SECONDS, network.channels.pop, channel.id)


def _is_rematch(button: str) -> bool:
    return button.endswith(":rematch")


def _finished_deals(db: sqlite3.Connection) -> int:
    return db.execute("SELECT count(ended_at) FROM deals").fetchone()[0]


async def _census() -> Counter[type]:
    """How many of each kind are alive, once things are quiet."""
    await asyncio.sleep(_LINGER_SECONDS + 1)
    gc.collect()
    alive = Counter(kind for each in gc.get_objects() for kind in _KINDS[:-1] if issubclass(type(each), kind))
    return alive + Counter({asyncio.Task: len(asyncio.all_tasks())})
