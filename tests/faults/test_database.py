"""A database that is full, locked, shared, damaged or too new."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.store.database import DatabaseInUse, DatabaseUnavailable
from bot.store.sqlite import file as sqlite_file
from tests.faults.rig import carries_on, endgame, lock_held, locked, on_disk, play_one, seconds_left
from tests.simulation import Server, answer, moves, text


@asynccontextmanager
async def full(server):
    """The file may not grow, and a trigger makes each move need new pages, half-way through its transaction."""
    if isinstance(server.path, str):  # on PostgreSQL the trigger only gives the error
        server.sql("CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        server.sql("CREATE TRIGGER fill AFTER UPDATE OF moves ON tables EXECUTE FUNCTION fill()")
        yield "disk is full"
        server.sql("DROP TRIGGER fill ON tables")
        return
    database = server.env.bot.services.database
    server.sql("CREATE TABLE ballast (filling)")
    server.sql(
        "CREATE TRIGGER fill AFTER UPDATE OF moves ON tables BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
    )
    await database.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1").fetchall())
    yield "disk is full"
    await database.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1000000").fetchall())


UNWRITABLE = pytest.mark.parametrize("unwritable", [locked, full])


@UNWRITABLE
async def test_a_move_that_cannot_be_saved_is_refused_aloud(server, unwritable):
    await endgame(server, people=4)
    await server.play(until=lambda state: len(state.deal.trick.cards) == 3)
    before = server.state
    async with unwritable(server) as cause:
        hand = (await play_one(server)).response
        assert cause in text(hand)
        assert moves(hand), "the card can be played again"
        assert server.state == before == on_disk(server)
    await carries_on(server)


@UNWRITABLE
async def test_nobody_runs_out_of_time_while_nothing_can_be_saved(server, unwritable):
    await endgame(server)
    before = server.state.moment
    async with unwritable(server):
        await server.env.advance_time(200)
    await server.env.advance_time(15)
    assert (server.state.moment, server.state.seats[0].missed) == (before, 0)
    assert seconds_left(server) > 0
    await carries_on(server)


@UNWRITABLE
async def test_a_computer_tries_again(server, unwritable):
    await endgame(server, tricks_left=3)
    await server.restart(pace_seconds=1)
    await play_one(server)
    async with unwritable(server):
        await server.env.advance_time(40)
        assert server.state.on_turn == (1,)
    await server.env.advance_time(20)
    assert server.state.on_turn == (0,)
    await server.restart()
    await carries_on(server)


async def test_no_table_opens_that_cannot_be_saved(server):
    async with locked(server):
        assert "locked" in answer(await server.command(server.host, "start"))
    assert (server.state, server.messages()) == (None, [])


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param("UPDATE tables SET state = CAST(x'7bff' AS TEXT) WHERE id = 1", marks=pytest.mark.sqlite_only),
        "UPDATE tables SET state = replace(state, '\"deal_number\":1', '\"deal_number\":0') WHERE id = 1",
        "UPDATE tables SET deadline = NULL, options = '{\"goal\": []}' WHERE id = 1",
        "UPDATE tables SET moves = moves || ',JS,JS' WHERE id = 1",
        "DELETE FROM deals WHERE table_id = 1",
    ],
)
async def test_a_table_that_cannot_be_loaded_is_kept_and_the_others_start(server, expected_errors, damage):
    expected_errors.append("Table 1 cannot be loaded")
    unlucky = Server(server.env, server.path)
    await unlucky.command(unlucky.host, "start")
    await unlucky.tap(unlucky.host, "start")
    await endgame(server)
    await server.env.bot.close()
    server.sql(damage)
    state = "state" if isinstance(server.path, str) else "hex(state)"
    evidence = f"SELECT {state}, options, tables.moves, hands FROM tables LEFT JOIN deals ON table_id = id WHERE id = 1"
    before = server.sql(evidence)
    await server.restart()
    assert server.sql("SELECT status FROM tables ORDER BY id") == [("broken",), ("open",)]
    assert "That table is over" in answer(await unlucky.tap(unlucky.host, "hand"))
    await carries_on(server)
    await unlucky.command(unlucky.host, "start")
    assert unlucky.state.id == 3
    assert server.sql(evidence) == before


@pytest.mark.sqlite_only
async def test_a_player_is_told_of_a_database_that_may_not_be_written(server):
    await server.env.bot.services.database.write(lambda db: db.exec_driver_sql("PRAGMA query_only = ON").close())
    assert "not allowed to write" in answer(await server.command(server.host, "start"))


@pytest.mark.sqlite_only
async def test_a_player_is_told_of_damage_and_the_host_of_its_remedy(server, caplog):
    await server.env.bot.services.database.scrub()
    ((page,),) = server.sql("SELECT rootpage FROM sqlite_master WHERE name = 'preferences'")
    with server.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert "database is damaged" in answer(await server.command(server.host, "start"))
    assert "twentynine restore" in caplog.text


async def refusal_to_start(path):
    bot = Server.bot_for(path)
    with pytest.raises(DatabaseUnavailable) as refused:
        await bot.setup_hook()
    await bot.close()
    assert "\n" not in str(refused.value)
    return refused.value


@pytest.mark.sqlite_only
async def test_a_second_bot_is_refused_the_database(server, tmp_path):
    await endgame(server)
    (tmp_path / "link.db").symlink_to(server.path)
    for path in (server.path, tmp_path / "link.db"):
        assert isinstance(await refusal_to_start(path), DatabaseInUse)
    await carries_on(server)


async def test_a_database_that_is_locked_at_the_start(server):
    await server.env.bot.close()
    with lock_held(server.path):
        assert "locked" in str(await refusal_to_start(server.path))


@pytest.mark.sqlite_only
async def test_a_large_database_is_not_read_whole_but_damage_to_its_tables_stops_the_start(server, monkeypatch):
    await endgame(server)
    await server.env.bot.close()
    monkeypatch.setattr(sqlite_file, "CHECKED_AT_START", 0)
    ((page,),) = server.sql("SELECT rootpage FROM sqlite_master WHERE name = 'deals'")
    with server.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    before = server.path.read_bytes()
    assert sqlite_file.inspect(server.path, starting=True)
    assert "damaged" in str(await refusal_to_start(server.path))
    assert server.path.read_bytes() == before


def _run(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff")), "damaged"),
        (_run("PRAGMA user_version = 999"), "newer version"),
        (_run("PRAGMA application_id = 7"), "another program"),
    ],
)
@pytest.mark.sqlite_only
async def test_a_database_that_cannot_be_used_is_left_untouched(server, spoil, cause):
    await server.env.bot.close()
    spoil(server.path)
    before = server.path.read_bytes()
    assert cause in str(await refusal_to_start(server.path))
    assert server.path.read_bytes() == before
