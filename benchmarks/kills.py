"""Kill a process in mid-play, again and again, and look in its database for every move that it had answered.

The process is the real bot on one SQLite file, with only Discord's network replaced. It is forked from this one,
which has done the imports, so this needs Linux or macOS.
"""

import argparse
import asyncio
import itertools
import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from benchmarks.load import payloads
from benchmarks.load.party import Party
from benchmarks.load.seeding import Seeded, seed
from benchmarks.load.stage import running
from bot.app import TwentyNineBot
from bot.cli.signals import until_stopped
from bot.i18n import LANGUAGES, catalogue
from bot.store.database import Database
from bot.tables import storage
from bot.tables.table import Stage
from bot.ui import ids

TABLES = 8
MOST_MOVES = 24  # that one life answers before it is killed
LIFE_SECONDS = 120  # a process that is still there by then is stuck
HELD_BACK_SECONDS = 0.1


class Witness(list[str]):
    """A party's list of answered moves, which passes each at once to the process that will outlive it."""

    def __init__(self, pipe: int) -> None:
        self._pipe = pipe

    def append(self, button: str) -> None:
        os.write(self._pipe, f"{button}\n".encode())


async def _play(bot: TwentyNineBot, party: Party) -> None:
    """From wherever the last life left this channel."""
    live = bot.club.room.in_channel(party.channel.id)
    if live is None or live.table.stage is Stage.LOBBY:
        await party.command(party.people[0], "table" if live else "start")
        await party.start_match()
    await party.open_hands()
    await party.play(gap=0.02, until=lambda: False)


async def _host(path: Path, places: list[Seeded], pipe: int) -> None:
    async with running(path, places, slowness=0, pace_seconds=0, think_ms=1) as (bot, _network, parties):
        for party in parties:
            party.accepted = Witness(pipe)
        # Shielded, so that the people go on tapping while the bot shuts down.
        await asyncio.shield(asyncio.gather(*(_play(bot, party) for party in parties)))


def _hold_writes_back() -> None:
    """The baseline: a bot that answers first and saves a moment later."""
    write = Database.write

    async def write_later(database: Database, change, *args):  # noqa: ANN001, ANN002, ANN202
        if change is not storage.save:
            return await write(database, change, *args)
        loop = asyncio.get_running_loop()
        loop.call_later(HELD_BACK_SECONDS, lambda: loop.create_task(write(database, change, *args)))
        return None

    Database.write = write_later


def _live(path: Path, places: list[Seeded], pipe: int, baseline: bool) -> NoReturn:
    try:
        signal.alarm(LIFE_SECONDS)
        sys.stdout = None
        payloads.snowflakes = itertools.count(time.time_ns())  # no message has the id of one from an earlier life
        if baseline:
            _hold_writes_back()
        asyncio.run(until_stopped(_host(path, places, pipe)))
        os._exit(0)
    finally:
        traceback.print_exc()
        os._exit(1)


def _one_life(path: Path, places: list[Seeded], how: signal.Signals, rng: random.Random, baseline: bool) -> list[str]:
    """The buttons of the moves that the process answered."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        _live(path, places, writing, baseline)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        answered = list(itertools.islice(pipe, rng.randint(1, MOST_MOVES)))
        time.sleep(rng.uniform(0, 0.02))
        os.kill(child, how)
        answered += pipe.readlines()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != (0 if how is signal.SIGTERM else -how):
        sys.exit(f"The process ended with status {status}. Its log:\n{path.with_suffix('.log').read_text()}")
    return [line.strip() for line in answered]


def _query(path: Path, query: str) -> list[tuple]:
    """Read-only, so that recovering the write-ahead log is left to the next life."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(query).fetchall()


def _lost(path: Path, answered: list[str]) -> set[str]:
    logs = {(row[0], row[1]): row[2].split(",") for row in _query(path, "SELECT table_id, number, moves FROM deals")}

    def is_kept(tap: ids.Tap) -> bool:
        table, deal, number, _seat = tap.numbers
        return logs.get((table, deal), [])[number : number + 1] == [tap.action]

    return {button for button in answered if not is_kept(ids.parse(button))}


def measure(signals: list[signal.Signals], baseline: bool = False) -> bool:
    """Print what became of the answered moves, and say whether all is well."""
    rng, answered, lost, errors = random.Random(29), [], set(), 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "kills.db"
        places = asyncio.run(seed(path, TABLES, people=2))
        for how in rng.sample(signals, len(signals)):
            answered += (latest := _one_life(path, places, how, rng, baseline))
            lost |= _lost(path, latest)
            errors += path.with_suffix(".log").read_text().count(" ERROR ")
        lost |= _lost(path, answered)
        ((soundness,),) = _query(path, "PRAGMA integrity_check")
        ((broken, ended, counted),) = _query(
            path,
            "SELECT sum(status = 'broken'), sum(status IN ('ended', 'closed')), count(table_id) "
            "FROM tables LEFT JOIN matches ON table_id = id",
        )
    kills = ", ".join(f"{count} by {how.name}" for how, count in Counter(signals).items())
    print(f"  killed {kills}: {len(answered)} moves answered, {len(lost)} lost")
    if not baseline:
        print(f"  {ended} matches ended and {counted} counted; {broken} tables unloadable; {errors} errors logged")
        print(f"  integrity check: {soundness}")
    return not (lost or broken or errors) and ended == counted and soundness == "ok"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="by SIGKILL; a quarter as many again are by SIGTERM")
    kills = parser.parse_args().kills
    for language in LANGUAGES:
        catalogue(language)
    print(f"The bot, with {TABLES} tables of two people and two computers")
    well = measure([signal.SIGKILL] * kills + [signal.SIGTERM] * (kills // 4))
    print(f"Baseline: the same bot, made to save each move {1000 * HELD_BACK_SECONDS:.0f} ms after it answers")
    measure([signal.SIGKILL] * (kills // 10), baseline=True)
    sys.exit(not well)


if __name__ == "__main__":
    main()
