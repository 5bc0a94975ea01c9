"""Taps that overlap, and taps that no honest client sends."""

import asyncio

import pytest

from bot.tables.values import Stage
from tests.faults.rig import carries_on, endgame, first_move, held_back, send_tap, together
from tests.simulation import BUTTON, Server, answer, components, id_of, moves, text


async def test_a_double_tap_plays_once(server):
    asha, _bilal = await endgame(server, people=2, tricks_left=3)
    hand, before = server.hand(asha), server.state.deal.turns
    first, second, *_ = moves(hand)
    await together(server, *((asha, hand, id_of(hand, card)) for card in (first, first, second)))
    assert [str(turn.move) for turn in server.state.deal.turns[len(before) :]] == [first]
    assert moves(server.hand(asha)) == []
    await carries_on(server)
    assert server.reopened == 0


async def test_a_double_tap_on_the_last_card_counts_the_match_once(server):
    await endgame(server, people=4)
    await server.play(until=lambda state: len(state.deal.trick.cards) == 3)
    member, hand = await server.on_turn()
    await together(server, *[(member, hand, first_move(hand))] * 2)
    await carries_on(server)


async def test_answers_that_cross_on_the_way_leave_the_current_hand(server, network):
    asha, _bilal = await endgame(server, people=2)
    hand = server.hand(asha)
    urls, second_landed, first_confirmed = [], asyncio.Event(), asyncio.Event()

    async def travel(url, landed):
        """The first answer lands last, yet is confirmed first."""
        if "/callback" not in url:
            return
        urls.append(url)
        if url == urls[0]:
            await second_landed.wait()
            if landed:
                first_confirmed.set()
        elif landed:
            second_landed.set()
            await first_confirmed.wait()

    network.travel = travel
    await together(server, (asha, hand, "29:table:1:hand"), (asha, hand, first_move(hand)))
    assert moves(server.hand(asha)) == []
    await carries_on(server)


async def test_a_tap_on_a_hand_that_is_being_replaced_leaves_one_hand(server, network):
    asha, _bilal = await endgame(server, people=2)
    old, answered = server.hand(asha), asyncio.Event()
    callbacks = []

    async def travel(url, landed):
        """The old hand is deleted only after the tap on it has been answered."""
        if landed and "/callback" in url:
            callbacks.append(url)
            if len(callbacks) == 2:
                answered.set()
        elif "/webhooks" in url:
            await answered.wait()

    network.travel = travel
    await together(server, (asha, server.table(), "29:table:1:hand"), (asha, old, first_move(old)))
    assert server.hand(asha).id > old.id
    await carries_on(server)
    assert server.reopened == 0


async def test_two_people_at_once(server):
    asha, *others = server.people
    with held_back(server):
        starts = [await member.slash(server.channel, "29 start") for member in server.people[:2]]
    await server.env.settle()
    assert [each.response.ephemeral for each in starts] == [False, True]
    lobby = server.table()
    await together(server, *((member, lobby, id_of(lobby, "join")) for member in others))
    assert (None in server.state.people, len(server.state.line)) == (False, 1)
    await together(server, *[(asha, lobby, id_of(lobby, "start"))] * 2)
    assert server.sql("SELECT count(*) FROM deals") == [(1,)]
    member, hand = await server.on_turn()
    await server.tap(member, "28", hand)
    seated = [each for each in server.people if server.state.seat_of(each.id) is not None]
    await together(server, *[(each, server.table(), f"29:table:{server.state.id}:end") for each in seated])
    assert server.sql("SELECT status, table_id FROM tables LEFT JOIN matches ON table_id = id") == [("closed", None)]


@pytest.mark.parametrize("lead", [0, 3, 100])
async def test_a_tap_as_the_clock_runs_out(server, lead):
    """The clock is so many turns of the event loop ahead of the tap."""
    asha, _bilal = await endgame(server, people=2)
    hand, before = server.hand(asha), server.state.moment
    await server.env.advance_time(89.9)
    with held_back(server):
        tap = await send_tap(asha, hand, first_move(hand))
        server.env.backend.advance_clock(0.1)
        settling = asyncio.create_task(server.env.settle())
        for _ in range(lead):
            await asyncio.sleep(0)
    await settling
    await server.env.settle()
    assert tap.acknowledged
    assert server.state.moment.move == before.move + 1
    assert server.state.seats[0].missed == ("already moved on" in text(tap.response))
    await carries_on(server)


async def test_made_up_buttons_and_other_peoples_are_refused(server):
    asha, bilal = await endgame(server, people=2)
    before, hers = server.state, first_move(server.hand(asha))
    deal, turn = before.next_turn(0)
    for member, custom_id in [
        (bilal, hers),
        (server.bystander, hers),
        (server.bystander, "29:table:1:hand"),
        (server.bystander, "29:table:1:back"),
        (asha, "29:table:1:start"),
        (asha, "29:table:1:leave"),
        (asha, "29:table:1:steal"),
        (asha, "29:table:2:hand"),
        (asha, "29:table:1.1:hand"),
        (asha, f"29:table:{2**63}:hand"),
        (asha, f"29:turn:1.{deal}.{turn}.0:'; DROP TABLE deals"),
        (asha, f"29:turn:1.{deal}.{turn}.9:JS"),
        (asha, "29:nothing::hand"),
        (asha, "hand"),
        (server.bystander, "29:review:1.1:open"),
    ]:
        refused = await server.forge(member, server.table(), custom_id)
        assert answer(refused)
        assert not set("♠♥♦♣") & set(answer(refused)), custom_id
        assert (components(refused.response, BUTTON), refused.response.attachments) == ([], [])
    assert server.state == before
    await carries_on(server)


async def test_another_servers_button_is_refused(server):
    (asha,) = await endgame(server)
    before, elsewhere = server.state, Server(server.env, server.path)
    visitor = elsewhere.host
    await elsewhere.command(visitor, "start")
    for custom_id in (first_move(server.hand(asha)), "29:table:1:hand", "29:table:1:end", "29:table:1:rematch"):
        assert "That table is over" in answer(await elsewhere.forge(visitor, elsewhere.table(), custom_id))
    assert (server.state, elsewhere.state.stage) == (before, Stage.LOBBY)
    await elsewhere.command(visitor, "leave")
    own = await elsewhere.forge(elsewhere.guild.add_member(asha.user), elsewhere.table(), "29:table:1:hand")
    assert own.response.ephemeral, "its own player gets the table in private"
    await server.command(asha, "hand")
    await carries_on(server)
