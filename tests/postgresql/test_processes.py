"""Several processes on one database."""

import asyncio
from itertools import combinations

import pytest

from bot.features.privacy import erasing
from bot.people import Preferences
from bot.store import servers, tables
from bot.store.choices import Choices
from bot.store.database import HEARTBEAT_SECONDS, Database, DatabaseInUse, NotSaved
from bot.store.postgresql import processes
from bot.store.postgresql.url import Url
from bot.store.shards import Shards
from tests.faults.rig import DAY, carries_on, endgame, play_one
from tests.simulation import answer

EVEN, ODD = Shards(2, (0,)), Shards(2, (1,))
ON_EVEN, ON_ODD = 4 << 22, 5 << 22


@pytest.fixture
async def start(url):
    """Opens the database as one more process would."""
    opened = []

    async def start(shards=None):
        opened.append(await Database.open(Url.parse(url), shards))
        return opened[-1]

    yield start
    for database in opened:
        await database.close()


def open_table(db, guild_id, at, shown_in=None):
    table_id = tables.add(db, guild_id, guild_id + 1, at, shown_in)
    tables.save(db, tables.StateRow(table_id, "", "", at + 90, at))


def deadlines(db, at):
    tables.give_back_downtime(db, at)
    return {row.guild_id: row.deadline - at for row in tables.unfinished(db)}


def test_shards_overlap_exactly_if_some_server_is_on_both():
    every = [Shards(count, ids) for count in (1, 2, 3, 4, 6) for ids in combinations(range(count), min(count, 2))]
    for one, other in combinations([*every, EVEN, ODD], 2):
        assert one.overlaps(other) == any(n % one.count in one.ids and n % other.count in other.ids for n in range(12))


async def test_a_shard_has_one_process_until_that_stops(start):
    even, _odd = await start(EVEN), await start(ODD)
    for shards in (EVEN, None, Shards(4, (2,)), Shards(3, (0,))):
        with pytest.raises(DatabaseInUse):
            await start(shards)
    await even.close()
    await start(Shards(4, (2,)))


async def test_a_process_that_has_lost_its_shards_can_write_nothing(start, monkeypatch):
    monkeypatch.setattr(processes, "LEASE_SECONDS", 0)
    frozen, told = await start(), asyncio.Event()
    frozen.when_superseded(told.set)
    await frozen.write(open_table, ON_EVEN, 0)
    successor = await start(EVEN)
    with pytest.raises(NotSaved):
        await frozen.write(tables.save, 1, "stale", None, True, 0)
    assert told.is_set()
    await frozen.close()
    assert await successor.write(deadlines, 0) == {ON_EVEN: 90}


async def test_each_table_gets_back_its_own_owners_downtime_when_the_count_changes(start):
    even, odd = await start(EVEN), await start(ODD)
    await even.write(open_table, ON_EVEN, 0)
    await odd.write(open_table, ON_ODD, 0)
    await even.write(open_table, ON_ODD + 7, 0, shown_in=0)  # outside any server, so on the first shard
    assert set(await odd.write(deadlines, 0)) == {ON_ODD}
    for database, stopped_at in ((even, 10), (odd, 50)):
        await database.write(tables.note_alive, stopped_at)
        await database.close()
    first, rest = await start(Shards(3, (0,))), await start(Shards(3, (1, 2)))
    assert await rest.write(deadlines, 1000) == {ON_EVEN: 80, ON_ODD: 40}
    assert await first.write(deadlines, 2000) == {ON_ODD + 7: 80}


async def test_a_process_marks_and_forgets_only_its_own_servers(start):
    even, odd = await start(EVEN), await start(ODD)
    for database, guild_id in ((even, ON_EVEN), (odd, ON_ODD)):
        await database.write(servers.ensure, guild_id)
        await database.write(servers.mark_removed, {guild_id}, 0)
    assert await odd.write(servers.forget_removed, DAY) == [ON_ODD]
    assert await even.write(servers.forget_removed, DAY) == [ON_EVEN]


async def test_a_personal_setting_holds_at_once_in_another_process(start):
    here, there = await start(EVEN), await start(ODD)
    ours, theirs = Choices(here).preferences, Choices(there).preferences
    assert await theirs.get(7) == Preferences()
    await ours.change(7, lambda _old: Preferences(language="bn"))
    assert (await theirs.get(7)).language == "bn"
    await here.write(erasing.erase, 7)
    assert await theirs.get(7) == Preferences()


@pytest.mark.postgresql_only
@pytest.mark.parametrize("noticed", ["by the heartbeat", "at the next move", "at the next start"])
async def test_erasing_reaches_another_processes_open_table(server, start, noticed):
    ours = (server.guild.id >> 22) % 2
    server.settings |= {"shard_count": 2, "shard_ids": [ours]}
    asha, bilal = await endgame(server, people=2, tricks_left=5)
    await server.env.advance_time(3)  # the emoji have used up half the shards' share of this second
    if noticed == "at the next start":
        await server.env.bot.close()
    await (await start(Shards(2, (1 - ours,)))).write(erasing.erase, bilal.id)
    if noticed == "at the next start":
        await server.restart()
    elif noticed == "at the next move":
        await play_one(server)
    else:
        await server.env.advance_time(HEARTBEAT_SECONDS)
    assert server.state.seat_of(bilal.id) is None
    assert server.sql("SELECT to_forget FROM tables") == [(None,)]
    await carries_on(server)
    assert server.sql("SELECT user_id FROM people") == server.sql("SELECT user_id FROM match_players") == [(asha.id,)]
    assert "Nothing at all" in answer(await server.privacy(bilal))
