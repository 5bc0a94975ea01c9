"""Running short of tables and of requests, and sharing the servers among processes."""

import asyncio
from functools import partial

import pytest

from bot.connection.web_api import REQUESTS, WINDOW_SECONDS
from tests.faults.rig import carries_on, check_shown, endgame, play_one, requests_made
from tests.simulation import Server, actions, answer


async def start_elsewhere(server, guild):
    channel, member = guild.create_text_channel("more"), guild.add_member(server.env.create_user("farid"))
    await server.env.settle()
    return await member.slash(channel, "29 start")


def by_bot_token(requests):
    return [each.method for each in requests if each.path.startswith("/channels/")]


@pytest.mark.parametrize("bot_settings", [{"max_tables_per_server": 1, "max_tables": 2}])
async def test_past_a_limit_of_tables_start_refuses_politely_until_one_closes(server):
    await server.command(server.host, "start")
    await server.restart()
    assert "This server is at its limit of open tables (1)" in answer(await start_elsewhere(server, server.guild))
    assert "start" in actions((await start_elsewhere(server, server.env.create_guild("Second"))).response)
    third = server.env.create_guild("Third")
    assert "Every table I can run is in use" in answer(await start_elsewhere(server, third))
    assert server.sql("SELECT count(*) FROM tables") == [(2,)]
    await server.menu(server.host, "end")
    assert "start" in actions((await start_elsewhere(server, third)).response)


async def test_after_a_restart_a_move_costs_one_bot_token_request(server):
    await endgame(server, people=4, tricks_left=3)
    for _ in range(4):
        with requests_made(server) as made:
            await play_one(server)
        assert by_bot_token(made) == ["PATCH"]


async def test_a_table_short_of_requests_skips_frames_and_then_shows_its_latest_state(server):
    await endgame(server, people=4)
    await server.env.advance_time(WINDOW_SECONDS * 2)
    with server.env._bot_scope():
        for _other_table in range(REQUESTS):
            await server.env.bot.services.delivery.sender.web.request(partial(asyncio.sleep, 0))
    before = server.state.moment.move
    with requests_made(server) as made:
        for _ in range(3):
            await play_one(server)
    assert (server.state.moment.move, by_bot_token(made), server.reopened) == (before + 3, [], 0)
    with requests_made(server) as made:
        await server.env.advance_time(WINDOW_SECONDS * 2)
    assert by_bot_token(made) == ["PATCH"] * 2, "the frame that was waiting, and the latest"
    check_shown(server)
    await carries_on(server)


@pytest.mark.postgresql_only
async def test_a_process_runs_its_own_shards(server):
    await server.command(server.host, "start")
    ours = (server.guild.id >> 22) % 2
    await server.restart(shard_count=2, shard_ids=[ours])
    assert (server.env.bot.shard_count, list(server.env.bot.shards)) == (2, [ours])
    await server.tap(server.people[1], "join")

    await server.env.bot.close()
    await server.env.restart_bot(Server.bot_for(server.path, shard_count=2, shard_ids=[1 - ours]))
    assert (server.state, list(server.env.bot.guilds)) == (None, [])
    await start_elsewhere(server, server.env.create_guild("Theirs", shard_id=1 - ours))
    assert len(list(server.env.bot.services.tables)) == 1
    assert server.sql("SELECT status FROM tables WHERE guild_id = ?", server.guild.id) == [("open",)]


@pytest.mark.postgresql_only
async def test_a_server_on_another_shard_is_not_taken_to_have_removed_the_bot(server):
    await server.command(server.host, "start")
    await server.restart(shard_count=2, shard_ids=[1 - (server.guild.id >> 22) % 2])
    assert list(server.env.bot.guilds) == []
    assert server.sql("SELECT status, removed_at FROM tables JOIN servers USING (guild_id)") == [("open", None)]
