"""Tokens that expire, messages that vanish, and requests that fail."""

import pytest

from tests.faults.rig import (
    carries_on,
    check_shown,
    endgame,
    first_move,
    play_one,
    requests_made,
    send_tap,
)
from tests.simulation import actions, id_of, moves, text


def token_of(server, result):
    return f"/webhooks/*/{result._interaction.token}*"


async def delete(server, message):
    server.env.backend.delete_message(server.channel.id, message.id)
    await server.env.settle()


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (404, 10008)])
async def test_a_hand_that_has_expired_or_been_dismissed_is_tried_once(server, status, code):
    _asha, bilal = await endgame(server, people=2, tricks_left=3)
    opened = await server.command(bilal, "hand")
    await server.command(server.host, "hand")
    server.env.inject_error("*", token_of(server, opened), status=status, code=code, times=None)
    with requests_made(server) as made:
        await play_one(server)
        await server.env.advance_time(100)
    assert sum(opened._interaction.token in request.path for request in made) == 1
    fresh = (await server.tap(bilal, "hand")).response
    assert server.hand(bilal).id == fresh.id
    await carries_on(server)
    assert server.reopened == 0


async def test_after_a_quarter_of_an_hour_no_token_is_used_and_every_button_works(server):
    await server.command(server.member("admin", manage_guild=True), "config", clock=3600)
    asha, bilal = await endgame(server, people=2)
    stale = server.hand(bilal)
    await server.env.advance_time(16 * 60)
    with requests_made(server) as made:
        tap = await server.move(asha, moves(server.hand(asha))[0])
    assert all(tap._interaction.token in each.path for each in made if each.path.startswith("/webhooks"))
    assert (actions(stale)[0], moves(stale)) == ("hand", [])
    await server.tap(bilal, "hand", stale)
    assert moves(stale)
    await carries_on(server)


@pytest.mark.parametrize("when", ["seen", "in a purge", "while down"])
async def test_a_deleted_table_is_posted_again(server, when):
    (asha,) = await endgame(server, tricks_left=3)
    old = server.table()
    if when == "in a purge":
        server.env.backend.bulk_delete_messages(server.channel.id, [old.id])
        await server.env.settle()
    elif when == "while down":
        await server.env.bot.close()
        await delete(server, old)
        await server.restart()
    else:
        await delete(server, old)
        await play_one(server)
        assert [each.id > server.table().id for each in server.messages(asha) if each.ephemeral][-1]
    assert server.table().id > old.id
    await carries_on(server)


async def test_a_bot_that_deletes_every_post_starts_no_war(server):
    await endgame(server)
    for _ in range(4):
        await delete(server, server.table())
    assert server.messages() == []
    await play_one(server)
    await carries_on(server)


async def test_a_message_too_old_to_edit_is_replaced(server):
    await endgame(server)
    old = server.table()
    server.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=429, code=30046, times=None)
    await play_one(server)
    assert [each.id > old.id for each in server.messages()] == [True]
    await carries_on(server)


@pytest.mark.parametrize("fault", [429, 500, 503, "cut", "silent"])
async def test_moves_are_kept_while_discord_fails_and_the_display_catches_up(server, network, fault):
    await server.command(server.member("admin", manage_guild=True), "config", clock=3600)
    asha, bilal = await endgame(server, people=2)
    hand, before = server.hand(asha), server.state.moment
    if fault == "cut":
        network.cut.append("*")
    elif fault == "silent":
        network.silent.append("*/messages*")
    else:
        server.env.inject_error("*", "*", status=fault, times=None)
    with requests_made(server) as made:
        await send_tap(asha, hand, first_move(hand))
        await server.env.advance_time(200)
    assert server.state.moment.move == before.move + 1
    assert moves(server.hand(bilal)) == []
    assert len(made) < 30, "it backs off"
    network.cut, network.silent, server.env.backend.faults[:] = [], [], []
    await server.env.advance_time(300)
    assert (moves(server.hand(asha)), bool(moves(server.hand(bilal)))) == ([], True)
    await carries_on(server)


async def test_a_lobby_whose_answer_failed_is_posted_all_the_same(server):
    server.env.inject_error("POST", "/interactions/*")
    assert "nothing is lost" in text((await server.command(server.host, "start")).response)
    check_shown(server)


async def test_a_new_deal_posts_nothing_and_a_ping_stands_by_itself(server):
    await endgame(server, people=2, goal=3)
    with requests_made(server) as made:
        await server.play(until=lambda state: state.deal_number == 2)
        await server.env.advance_time(50)
    posts = [each for each in made if each.method == "POST" and not each.path.startswith("/interactions")]
    assert [each.path.startswith("/channels/") for each in posts] == [True]
    assert len(server.pings()) == 1


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 0), (500, 0)])
async def test_a_ping_that_cannot_be_deleted_holds_up_no_other(server, status, code):
    await endgame(server, people=2, tricks_left=3)
    server.env.inject_error("DELETE", "/channels/*", status=status, code=code, times=None)
    for pings in (1, 2):
        await server.env.advance_time(50)
        assert len(server.pings()) == pings
        await play_one(server)
    check_shown(server)


async def test_the_table_tells_a_player_whose_answer_was_late_how_to_open_their_hand(server):
    asha, bilal = server.people[:2]
    await server.command(asha, "start")
    for member, action in ((bilal, "join"), (asha, "start")):
        server.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
        await send_tap(member, server.table(), id_of(server.table(), action))
    assert server.hand(asha) is not None, "it came by the token of her command"
    assert server.hand(bilal) is None
    assert "-# bilal: tap My hand" in text(server.table())
    await server.tap(bilal, "hand")
    assert "tap My hand" not in text(server.table())
