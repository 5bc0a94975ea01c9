"""Whatever the bot remembers about Discord is checked against Discord, and mended."""

import pytest

from bot.app.housekeeping import ROUND_SECONDS
from tests.faults.rig import endgame, requests_made
from tests.simulation import BUTTON, actions, components


def command_requests(made):
    return [each.method for each in made if each.path.endswith("/commands")]


async def test_commands_are_sent_only_when_discords_differ_and_until_they_arrive(server):
    with requests_made(server) as made:
        await server.restart()
    assert command_requests(made) == ["GET"]
    server.env.backend.register_commands(None, [{"name": "shop", "description": "Another program's", "type": 1}])
    server.env.inject_error("PUT", "/applications/*/commands", times=2)
    with requests_made(server) as made:
        await server.env.advance_time(ROUND_SECONDS + 10)
    assert command_requests(made) == ["GET", "PUT"] * 3
    assert "start" in actions((await server.command(server.host, "start")).response)


def faces(hand):
    return {button["emoji"]["id"] for button in components(hand, BUTTON) if button.get("emoji")}


async def test_an_emoji_list_that_fails_is_asked_for_again(server, network):
    await endgame(server)
    assert not faces(server.hand(server.host))
    network.cut.clear()
    await server.env.advance_time(10)
    assert faces((await server.command(server.host, "hand")).response)


async def test_emoji_that_were_deleted_are_uploaded_again(server, network):
    network.cut.clear()
    await endgame(server)
    old = faces(server.hand(server.host))
    server.env.backend.application_emojis.clear()
    server.env.inject_error("POST", "/interactions/*", status=400, code=10014)
    await server.command(server.host, "hand")
    await server.env.advance_time(5)
    new = faces((await server.command(server.host, "hand")).response)
    assert (len(new), new & old) == (len(old), set())


@pytest.mark.parametrize("down", [False, True], ids=["seen", "while down"])
async def test_a_chosen_channel_that_is_deleted_does_not_shut_the_server(server, down):
    manager, games = server.member("manager", manage_guild=True), server.guild.create_text_channel("games")
    await server.pick(manager, (await server.command(manager, "config")).response, "channels", games)
    if down:
        await server.env.bot.close()
    server.env.backend.delete_channel(games.id)
    await (server.restart() if down else server.env.settle())
    assert "start" in actions((await server.command(server.host, "start")).response)
