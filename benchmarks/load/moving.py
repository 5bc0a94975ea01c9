"""Tables in play: how soon taps are answered, what each move costs, and whether any is lost."""

import asyncio
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.load.meters import Watch, megabytes, spread
from benchmarks.load.network import Traffic
from benchmarks.load.party import Party, show_all
from benchmarks.load.seeding import Seeded
from benchmarks.load.stage import running
from bot.ui import ids

_ARRIVALS_A_SECOND = 50  # tables
_WARM_UP_SECONDS = 4


async def measure(path: Path, seeded: list[Seeded], gap: float, seconds: float, tokens: bool) -> None:
    """Without `tokens` it is the moment after a restart: only the bot's own token can edit a table's message."""
    async with running(path, seeded) as (bot, network, parties):
        database, stopping = bot.club.records.database, False

        async def attend(party: Party, arrival: float) -> None:
            await asyncio.sleep(arrival)
            if not tokens:
                await party.open_hands()
            await party.play(gap, until=lambda: stopping)

        if tokens:
            await show_all(parties)
        playing = [asyncio.create_task(attend(party, n / _ARRIVALS_A_SECOND)) for n, party in enumerate(parties)]
        if tokens:
            await asyncio.sleep(len(parties) / _ARRIVALS_A_SECOND + _WARM_UP_SECONDS)
        moves = -await database.read(_count_moves)
        network.traffic, watch = Traffic(), Watch()
        await asyncio.sleep(seconds)
        watch.stop()
        traffic, network.traffic, stopping = network.traffic, Traffic(), True
        moves += await database.read(_count_moves)
        unanswered = await _unanswered(parties)
        for task in playing:
            if not task.cancel():
                task.result()
        accepted = [button for party in parties for button in party.accepted]
        lost = await database.read(_lost, accepted)

        each = ", ".join(f"{count / moves:.2f} {name}" for name, count in sorted(traffic.counts.items()))
        print(f"  {spread(traffic.waits)}; {sum(wait > 3 for wait in traffic.waits)} past Discord's 3 s")
        print(f"  {watch.stall}; {watch.cores}; at most {megabytes('VmHWM'):.0f} MB")
        print(f"  {moves / watch.seconds:.1f} moves a second; for each, {each}")
        print(f"  the bot token's busiest second: {traffic.busiest_second} requests")
        print(f"  {unanswered} taps unanswered; {lost} of {len(accepted)} answered moves missing from the database")


async def _unanswered(parties: list[Party]) -> int:
    """How many taps still have no answer, after time for those under way."""
    give_up = time.perf_counter() + 10
    while True:
        waiting = sum(each.answer is not None for party in parties for each in party.channel.interactions.values())
        if not waiting or time.perf_counter() > give_up:
            return waiting
        await asyncio.sleep(0.2)


def _logs(db: sqlite3.Connection) -> dict[tuple[int, int], list[str]]:
    rows = db.execute("SELECT table_id, number, moves FROM deals WHERE moves != ''")
    return {(table_id, number): moves.split(",") for table_id, number, moves in rows}


def _count_moves(db: sqlite3.Connection) -> int:
    return sum(map(len, _logs(db).values()))


def _lost(db: sqlite3.Connection, buttons: Iterable[str]) -> int:
    logs, lost = _logs(db), 0
    for _route, (table_id, deal, number, _seat), move in map(ids.parse, buttons):
        lost += logs.get((table_id, deal), [])[number : number + 1] != [move]
    return lost
