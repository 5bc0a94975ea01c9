"""A write is whole, in its turn, and finished whatever becomes of its caller."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import Engine, event

from bot.store import facts
from bot.store import location as locations
from bot.store.database import Database, NotSaved
from tests.faults.rig import endgame, play_one


@pytest.fixture
async def database(location):
    database = await Database.open(locations.parse(str(location)))
    yield database
    await database.close()


def append(db, letter):
    facts.put(db, "word", (facts.get(db, "word") or "") + letter)
    return letter


def all_at_once(database, letters, change=append):
    return asyncio.gather(*(database.write(change, letter) for letter in letters), return_exceptions=True)


@contextmanager
def statements():
    def note(_db, _cursor, statement, *_rest):
        run.append(statement)

    run = []
    event.listen(Engine, "before_cursor_execute", note)
    yield run
    event.remove(Engine, "before_cursor_execute", note)


@pytest.mark.both_databases
async def test_writes_are_finished_in_order_though_their_callers_are_cancelled(database):
    writes = all_at_once(database, "trum")
    await asyncio.sleep(0)
    writes.cancel()
    await asyncio.gather(writes, return_exceptions=True)
    await database.write(append, "p")
    assert await database.read(facts.get, "word") == "trump"


@pytest.mark.both_databases
async def test_a_change_that_fails_leaves_nothing_and_takes_no_other_with_it(database):
    def all_but_x(db, letter):
        if append(db, letter) == "x":
            raise ValueError
        return letter

    first, failed, last = await all_at_once(database, "axb", all_but_x)
    assert (first, type(failed), last) == ("a", ValueError, "b")
    assert await database.read(facts.get, "word") == "ab"


@pytest.mark.both_databases
async def test_closing_finishes_what_was_asked_for_and_refuses_more(database):
    writes = all_at_once(database, "ab")
    await asyncio.sleep(0)
    await database.close()
    assert await writes == ["a", "b"]
    with pytest.raises(NotSaved):
        await database.write(append, "c")


@pytest.mark.sqlite_only
async def test_a_locked_database_refuses_all_who_are_waiting_after_one_try(database, location):
    await database.write(lambda db: db.exec_driver_sql("PRAGMA busy_timeout = 0"))
    with closing(sqlite3.connect(location, isolation_level=None)) as other, statements() as run:
        other.execute("BEGIN IMMEDIATE")
        outcomes = await all_at_once(database, "abc")
    assert [isinstance(each, NotSaved) for each in outcomes] == [True] * 3
    assert sum(each.startswith("INSERT") for each in run) == 1
    assert await database.write(append, "d") == await database.read(facts.get, "word") == "d"


@pytest.mark.both_databases
async def test_a_move_is_one_statement(server):
    await endgame(server, people=4, tricks_left=3)
    with statements() as run:
        await play_one(server)
    assert [each.split()[:2] for each in run if not each.startswith("BEGIN")] == [["UPDATE", "tables"]]
