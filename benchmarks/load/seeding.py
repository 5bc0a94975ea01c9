"""A database of tables in mid-match, each at a point of its own."""

import random
import sqlite3
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import payloads
from bot.ai import Level, choose
from bot.engine import new_seed
from bot.store import tables
from bot.store.database import Database
from bot.store.people import Person
from bot.store.tables import Messages
from bot.tables import lobby, play, storage
from bot.tables.table import Seat, Stage, Table

TABLES_A_SERVER = 5


class Seeded(NamedTuple):
    """Where a stored table is, and who sits at it."""

    guild_id: int
    channel_id: int
    message_id: int
    people: list[int]


async def seed(path: Path, count: int, people: int) -> list[Seeded]:
    """The seats that people do not take are experts'."""
    database = await Database.open(path)
    try:
        return await database.write(lambda db: [_add(db, number, people) for number in range(count)])
    finally:
        await database.close()


def _add(db: sqlite3.Connection, number: int, people: int) -> Seeded:
    rng, now = random.Random(number), time.time()
    first = 10**18 + 8 * number
    place = Seeded(10**18 + number // TABLES_A_SERVER, first + 4, first + 5, list(range(first, first + people)))
    users = [payloads.user(user_id) for user_id in place.people]
    seats = [Seat(Person(int(user["id"]), user["global_name"], user["username"])) for user in users]
    table = Table(
        0, place.guild_id, place.channel_id, "en", first, new_seed(), seats=(*seats, *[Seat()] * (4 - people))
    )
    empty = storage.add(db, table, now)
    table = replace(lobby.start(empty, now, first, tap=number), score=(rng.randint(-4, 4), rng.randint(-4, 4)))
    for _ in range(rng.randrange(38)):
        seat = table.yet_to_move[0]
        moved = play.by_clock(table, now, table.moment, seat, choose(table.view(seat), Level.EASY, seed=number))
        if moved.stage is not Stage.PLAYING or not moved.on_turn:
            break
        table = replace(moved, seats=table.seats)
    storage.save(db, empty, table, now)
    tables.save_messages(db, table.id, Messages(place.message_id, deal=1))
    return place
