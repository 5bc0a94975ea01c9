"""Real processes on one PostgreSQL database."""

import asyncio
from contextlib import AsyncExitStack
from signal import Signals

import pytest

from standin import BotProcess, Party, until
from standin.postgresql import PASSWORD

pytestmark = pytest.mark.postgresql_only


@pytest.fixture
async def process(discord, url, tmp_path_factory):
    """Gives one more process, not yet started."""
    made = []
    async with AsyncExitStack() as stack:

        async def process(**settings):
            folder = tmp_path_factory.mktemp("process")
            made.append(BotProcess(discord, folder, DATABASE_URL=url, PACE_SECONDS=0, THINK_MS=1, **settings))
            return await stack.enter_async_context(made[-1])

        yield process
    # Two processes may race to upload an emoji, and the loser then takes the winner's.
    discord.api.mistakes[:] = [each for each in discord.api.mistakes if "has that name already" not in each]
    for each in made:
        assert [word for word in ("Traceback", " ERROR ", PASSWORD) if word in each.log] == [], each.log


async def play_on(party, moves=None):
    await party.open_hands()
    await party.play(moves)


async def test_a_redeploy_overlaps_and_the_new_process_waits_for_the_old(process, party):
    old, new = await process(), await process()
    await old.start()
    await party.start_match(goal=1)
    starting = asyncio.create_task(new.start())
    await until(lambda: new.running and "Waiting" in new.log, 60)
    await party.play(moves=4)
    assert await old.stop() == 0
    await starting
    await play_on(party)
    assert (new.lost(party.played), new.query("SELECT count(*) FROM matches")) == ([], [(1,)])


async def test_a_frozen_process_that_wakes_changes_nothing_and_ends(process, party):
    frozen, successor = await process(), await process()
    await frozen.start()
    await party.start_match(goal=1)
    await party.play(moves=3)
    await party.next_turn()
    frozen.signal(Signals.SIGSTOP)
    await asyncio.to_thread(frozen.query, "UPDATE processes SET seen_at = seen_at - interval '1 minute'")
    await successor.start()
    await play_on(party, moves=4)  # Discord sends these taps to both
    await party.next_turn()
    logs = successor.move_logs()
    assert await frozen.stop(Signals.SIGCONT) == 75
    assert "has taken over" in frozen.log
    assert successor.move_logs() == logs
    await play_on(party)
    assert (successor.lost(party.played), successor.query("SELECT count(*) FROM matches")) == ([], [(1,)])


async def test_two_processes_play_through_a_crash_of_the_database_and_then_become_one(discord, cluster, process):
    servers = {}
    while len(servers) < 2:
        server = discord.world.add_server()
        servers[(server.id >> 22) % 2] = server
    parties = [Party.gather(discord.world, server, people=4) for server in servers.values()]
    halves = [await process(SHARD_COUNT=2, SHARD_IDS=shard) for shard in (0, 1)]
    for half in halves:
        await half.start()
    for party in parties:
        await party.start_match(goal=1)
    playing = asyncio.gather(*(party.play(moves=8) for party in parties))
    await asyncio.to_thread(cluster.crash)
    await asyncio.to_thread(cluster.start)
    await playing
    assert [await half.stop() for half in halves] == [0, 0]

    whole = await process()
    await whole.start()
    await asyncio.gather(*map(play_on, parties))
    assert whole.lost(move for party in parties for move in party.played) == []
    assert whole.query("SELECT ended_early FROM matches") == [(0,), (0,)]
