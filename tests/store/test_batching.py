import asyncio

import pytest

from bot.store.batching import BatchWriter
from bot.store.database import Database, NotSaved
from standin.waiting import until


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "test.db")
    await database.write(lambda db: db.exec_driver_sql("CREATE TABLE numbers (number INTEGER)").close())
    yield database
    await database.close()


@pytest.fixture
def batches():
    return []


@pytest.fixture
def writer(database, batches):
    def save(db, numbers):
        batches.append(list(numbers))
        for number in numbers:
            db.exec_driver_sql("INSERT INTO numbers VALUES (?)", (number,))
            if number < 0:
                raise ValueError(number)

    return BatchWriter(database, save)


async def saved(database):
    return await database.read(lambda db: sorted(db.exec_driver_sql("SELECT number FROM numbers").scalars()))


async def test_what_comes_during_one_write_shares_the_next(database, writer, batches):
    first = asyncio.create_task(writer.write(1))
    await until(lambda: batches)
    await asyncio.gather(first, *map(writer.write, (2, 3, 4)))
    assert batches == [[1], [2, 3, 4]]
    assert await saved(database) == [1, 2, 3, 4]


async def test_a_faulty_item_fails_alone_and_the_others_are_saved_once(database, writer):
    first, faulty, last = await asyncio.gather(*map(writer.write, (1, -2, 3)), return_exceptions=True)
    assert (first, type(faulty), last) == (None, ValueError, None)
    assert await saved(database) == [1, 3]


async def test_cancelling_the_caller_who_began_a_batch_loses_nothing(database, writer):
    first, second = (asyncio.create_task(writer.write(number)) for number in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert await saved(database) == [1, 2]


async def test_a_refused_batch_refuses_all_of_its_items_and_no_later_one(database, writer, batches):
    await database.write(lambda db: db.exec_driver_sql("PRAGMA query_only = ON").close())
    refusals = await asyncio.gather(*map(writer.write, (1, 2)), return_exceptions=True)
    assert all(isinstance(each, NotSaved) for each in refusals)
    await database.write(lambda db: db.exec_driver_sql("PRAGMA query_only = OFF").close())
    await writer.write(3)
    assert batches == [[1, 2], [3]]
    assert await saved(database) == [3]
