"""Channels that go, threads that shut, and permissions that are missing."""

import pytest

from bot.tables.values import Stage
from tests.faults.rig import (
    DAY,
    carries_on,
    deny,
    endgame,
    move_to_thread,
    play_one,
    requests_made,
    seconds_left,
)
from tests.simulation import GALLERY, answer, components, text


async def shut(server, **state):
    server.env.backend.edit_channel(server.channel.id, {}, thread_metadata=state)
    await server.env.settle()


@pytest.mark.parametrize("down", [False, True], ids=["seen", "while down"])
@pytest.mark.parametrize("gone", ["channel", "thread", "server"])
async def test_a_table_whose_place_is_gone_waits_and_nothing_loops(server, gone, down):
    if gone == "thread":
        await move_to_thread(server)
    await endgame(server)
    if down:
        await server.env.bot.close()
    with requests_made(server) as made:
        if gone == "server":
            server.env.backend.remove_guild(server.guild.id)
        else:
            server.env.backend.delete_channel(server.channel.id)
        if down:
            await server.restart()
        await server.env.advance_time(2 * DAY)
    assert sum("/messages" in request.path for request in made) <= 2
    assert server.state is None, "it holds the place no longer"
    assert (server.sql("SELECT status FROM tables"), server.sql("SELECT * FROM matches")) == ([("open",)], [])
    assert server.sql("SELECT removed_at IS NOT NULL FROM servers") == [(gone == "server",)]


async def test_an_outage_of_a_server_is_not_a_removal(server):
    await endgame(server)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    server.env.create_guild("Another")
    await server.env.settle()
    assert server.state.stage is Stage.PLAYING
    await carries_on(server)


@pytest.mark.parametrize(("state", "code"), [("archived", 50083), ("locked", 160005)])
@pytest.mark.parametrize("told", ["by an event", "by a refusal"])
async def test_a_table_waits_in_a_thread_that_is_shut(server, state, code, told):
    await move_to_thread(server)
    await endgame(server, people=2)
    server.env.inject_error("*", "*/messages*", status=400, code=code, times=None)
    with requests_made(server) as made:
        await (shut(server, **{state: True}) if told == "by an event" else server.restart())
        await server.env.advance_time(DAY / 2)
    assert sum(f"{server.channel.id}/messages" in request.path for request in made) <= 1
    assert (server.state.out_of_sight, server.state.seats[0].missed) == (True, 0)
    server.env.backend.faults.clear()
    await shut(server, **{state: False})
    assert seconds_left(server) == 90
    await carries_on(server)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages."),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_permission_that_is_missing_at_the_start_is_named(server, permission, name):
    await deny(server, permission)
    if "threads" in permission:
        await move_to_thread(server)
    assert name in answer(await server.command(server.host, "start"))
    assert server.state is None


async def test_a_permission_that_is_lost_later_is_named_and_play_goes_on(server):
    (asha,) = await endgame(server, tricks_left=4)
    await deny(server, "view_channel")
    with requests_made(server) as made:
        for _ in range(2):
            await play_one(server)
    assert sum(request.path.startswith("/channels") for request in made) <= 2
    assert "View Channel" in text(server.hand(asha))
    assert "View Channel" in text(server.table())
    await deny(server)
    await server.tap(asha, "hand")
    assert "View Channel" not in text(server.table()) + text(server.hand(asha))
    await carries_on(server)


async def test_without_attach_files_play_goes_on_in_text(server):
    await deny(server, "attach_files")
    with requests_made(server) as made:
        await endgame(server, tricks_left=3)
        await play_one(server)
    assert "Attach Files" in text(server.table())
    assert not components(server.table(), GALLERY)
    # One picture is tried after the restart, before any tap has said what is missing.
    assert sum(bool((request.json or {}).get("attachments")) for request in made) <= 1
    await deny(server)
    await server.tap(server.host, "hand")
    assert components(server.table(), GALLERY)
    await carries_on(server)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (413, 40005), (400, 50035), (400, 200000)])
async def test_when_discord_refuses_a_picture_play_goes_on_in_text(server, status, code):
    await endgame(server, tricks_left=3)
    assert components(server.table(), GALLERY)
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await play_one(server)
    assert not components(server.table(), GALLERY)
    await carries_on(server)


async def test_a_voice_channels_chat_needs_connect(server):
    server.channel = server.guild.create_voice_channel("lounge")
    await deny(server, "connect")
    assert "Connect" in answer(await server.command(server.host, "start"))
    await deny(server)
    await endgame(server)
    await carries_on(server)
