"""Moves at several tables, which share a transaction."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from bot.features.privacy import erasing
from bot.people import Person
from bot.store.batching import BatchWriter
from bot.store.database import Database
from bot.store.location import parse
from bot.tables import storage
from bot.tables.displays import Place
from bot.tables.live import LiveTable
from tests.tables.building import playing, tap


@pytest.fixture
async def database(location):
    database = await Database.open(parse(str(location)))
    yield database
    await database.close()


@pytest.mark.both_databases
@pytest.mark.parametrize("erased", [(), (22,)])
async def test_each_tables_move_is_saved_and_nobody_erased_meanwhile_is_written_back(database, erased):
    writer, lives = BatchWriter(database, storage.save), []
    for number in (1, 2, 3):
        table = playing(people=[Person(10 * number + seat, "a name", "a name") for seat in range(4)])
        table = await database.write(storage.add, table, Place(number, 3), None, 0, ())
        lives.append(LiveTable(table, writer, lambda: 1.0))
    for user_id in erased:
        await database.write(erasing.erase, user_id)

    def bid(table, now, points):
        return tap(table, table.people[0], str(points), now)

    await asyncio.gather(*(live.change(partial(bid, points=points)) for points, live in enumerate(lives, 16)))

    stored = [table for table, _displays in await database.write(storage.restore, 1.0, ())]
    assert [table.deal.bid for table in stored] == [16, 17, 18]
    assert [replace(table, deadline=None) for table in stored] == [replace(live.table, deadline=None) for live in lives]
    assert (lives[1].table.seat_of(22) is None) == bool(erased)
