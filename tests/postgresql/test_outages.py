"""What goes over the wire, and a database that restarts, drops a connection or loses the answer to a commit."""

import asyncio
import shutil

import pytest

from bot.app.housekeeping import ROUND_SECONDS
from bot.store import facts
from bot.store.backup_folder import BackupFolder
from bot.store.database import Database, NotSaved
from bot.store.postgresql.url import Url
from tests.faults.rig import carries_on, endgame, first_move, held_back, on_disk, play_one, seconds_left, send_tap
from tests.postgresql.wire import Wire
from tests.simulation import moves, text


@pytest.fixture
def wire(url):
    with Wire(url) as wire:
        yield wire


@pytest.fixture
def location(wire):
    return wire.url


@pytest.fixture
async def database(wire):
    database = await Database.open(Url.parse(wire.url))
    yield database
    await database.close()


def count(db):
    facts.put(db, "taps", str(int(facts.get(db, "taps") or 0) + 1))
    return "counted"


async def test_a_move_is_three_round_trips(server, wire):
    await endgame(server, people=4, tricks_left=3)
    before = wire.round_trips
    await play_one(server)
    assert wire.round_trips - before == 3


async def test_a_bot_with_no_tables_writes_once_a_minute(server):
    ((before,),) = server.sql("SELECT commits FROM processes")
    await server.env.advance_time(605)
    assert server.sql("SELECT commits FROM processes") == [(before + 10,)]


async def test_a_backup_that_an_outage_spoils_is_made_soon_after(server, wire, tmp_path):
    folder = BackupFolder(tmp_path / "twentynine.db")
    shutil.rmtree(folder.path)
    await server.env.advance_time(ROUND_SECONDS - 1)
    with wire.outage():
        await server.env.advance_time(2)
    assert folder.kept() == []
    await server.env.advance_time(60)
    assert folder.newest_good()


async def test_a_connection_that_was_dropped_is_replaced_unnoticed(database, wire):
    for taps in "12":
        wire.cut()
        await database.write(count)
        wire.cut()
        assert await database.read(facts.get, "taps") == taps


@pytest.mark.parametrize("stay_down", [False, True])
@pytest.mark.parametrize(("losing", "taps"), [("answer", "1"), ("commit", None)])
async def test_a_commit_in_doubt_is_answered_only_once_its_fate_is_known(database, wire, losing, taps, stay_down):
    wire.break_commit(b"taps", losing, stay_down)
    writing = asyncio.gather(database.write(count), return_exceptions=True)
    await asyncio.to_thread(wire.lost.wait, 10)
    if stay_down:
        with pytest.raises(NotSaved):
            await database.read(facts.get, "taps")
        assert not writing.done()
        wire.down = False
    (outcome,) = await writing
    assert outcome == "counted" if taps else isinstance(outcome, NotSaved)
    assert await database.read(facts.get, "taps") == taps


async def test_a_commit_in_doubt_does_not_hold_up_a_stop(database, wire):
    wire.break_commit(b"taps", "answer", stay_down=True)
    writing = asyncio.gather(database.write(count), return_exceptions=True)
    await asyncio.to_thread(wire.lost.wait, 10)
    await asyncio.wait_for(asyncio.gather(database.close(), writing), 10)


async def test_a_move_in_an_outage_is_refused_aloud_and_costs_no_turn(server, wire, caplog):
    await endgame(server)
    before = server.state.moment
    await server.env.advance_time(88)
    with wire.outage():
        hand = (await play_one(server)).response
        assert "cannot reach its database" in text(hand)
        assert moves(hand), "the card can be played again"
        await server.env.advance_time(1)
    await server.env.advance_time(2)
    assert (server.state.moment, server.state.seats[0].missed) == (before, 0)
    assert seconds_left(server) > 20
    await carries_on(server)
    assert "cannot be reached" in caplog.text
    assert Url.parse(wire.url).parameters["password"] not in caplog.text


@pytest.mark.postgresql_only
async def test_clocks_and_computers_wait_out_an_outage_and_go_on_by_themselves(server, wire):
    await endgame(server, tricks_left=5)
    await server.restart(pace_seconds=1)
    await play_one(server)
    with wire.outage():
        await server.env.advance_time(100)
        assert server.state.on_turn == (1,)
    await server.env.advance_time(25)
    assert server.state.on_turn == (0,)
    with wire.outage():
        await server.env.advance_time(200)
    await server.env.advance_time(15)
    assert (server.state.on_turn, server.state.seats[0].missed) == ((0,), 0)
    await server.restart()
    await carries_on(server)


@pytest.mark.postgresql_only
async def test_a_move_whose_commit_is_long_in_doubt_is_made_once_and_the_next_clock_is_whole(server, wire):
    asha, _bilal = await endgame(server, people=2)
    hand, before = server.hand(asha), server.state.moment
    wire.break_commit(b"moves=", "answer", stay_down=True)
    with held_back(server):
        await send_tap(asha, hand, first_move(hand))
    await asyncio.to_thread(wire.lost.wait, 10)
    server.env.backend.advance_clock(60)
    wire.down = False
    await server.env.advance_time(0.1)
    assert on_disk(server).deal == server.state.deal
    assert server.state.moment > before
    assert seconds_left(server) == 90
    await server.finish()
