import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import facts
from bot.store.database import Database, NotSaved


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "test.db")
    yield database
    await database.close()


async def piled_up(database, *changes, meanwhile=lambda: None):
    """The outcomes of changes that all arrive while the writer is busy, and the statements that it then ran."""
    busy, go_on, statements = threading.Event(), threading.Event(), []

    def hold(db):
        db.execute("PRAGMA busy_timeout = 0")
        driver = db.core.connection.driver_connection
        driver.commit()
        driver.set_trace_callback(statements.append)
        busy.set()
        go_on.wait(10)

    first = asyncio.create_task(database.write(hold))
    await asyncio.to_thread(busy.wait, 10)
    outcomes = asyncio.gather(*map(database.write, changes), return_exceptions=True)
    await asyncio.sleep(0)
    meanwhile()
    go_on.set()
    await first
    return await outcomes, statements


async def test_a_write_is_finished_though_its_caller_is_cancelled(database):
    begun, go_on = threading.Event(), threading.Event()

    def slow(db):
        append("a")(db)
        begun.set()
        go_on.wait(10)
        append("b")(db)

    writes = [asyncio.create_task(database.write(change)) for change in (slow, append("c"))]
    await asyncio.to_thread(begun.wait, 10)
    for write in writes:
        write.cancel()
    go_on.set()
    await database.write(append("d"))
    assert await database.read(facts.get, "word") == "abcd"


def append(letter):
    def change(db):
        facts.put(db, "word", (facts.get(db, "word") or "") + letter)
        return letter

    return change


async def test_changes_that_pile_up_share_one_commit_and_keep_their_order(database):
    outcomes, statements = await piled_up(database, *map(append, "trump"))
    assert outcomes == list("trump")
    assert statements.count("COMMIT") == 1
    assert await database.read(facts.get, "word") == "trump"


async def test_a_change_that_fails_leaves_nothing_and_takes_no_other_with_it(database):
    def fail(db):
        append("x")(db)
        raise ValueError

    (first, failed, last), _statements = await piled_up(database, append("a"), fail, append("b"))
    assert (first, type(failed), last) == ("a", ValueError, "b")
    assert await database.read(facts.get, "word") == "ab"


async def test_a_locked_database_refuses_a_whole_group_after_one_wait(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as other:
        outcomes, statements = await piled_up(
            database, *map(append, "abc"), meanwhile=lambda: other.execute("BEGIN IMMEDIATE")
        )
    assert [isinstance(each, NotSaved) for each in outcomes] == [True] * 3
    assert statements == ["BEGIN IMMEDIATE"]
    assert await database.read(facts.get, "word") is None
