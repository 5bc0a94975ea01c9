"""Restarts, clean and unclean."""

import asyncio
import random
from dataclasses import replace

import pytest

from bot.engine import Phase, new_deal
from bot.tables.values import Stage
from tests.deals import random_rules
from tests.faults.rig import (
    DAY,
    HANDS,
    carries_on,
    crash,
    deny,
    endgame,
    first_move,
    held_back,
    play_one,
    seconds_left,
    send_tap,
)
from tests.simulation import Server, moves, text

RESTARTS = pytest.mark.parametrize("restart", [Server.restart, crash], ids=["clean", "killed"])
PHASES = [Phase.AUCTION, Phase.TRUMP, Phase.DOUBLING, Phase.SINGLE_HAND, Phase.TRICKS]


async def survives(server, restart):
    before, left = server.state, seconds_left(server)
    await restart(server, down=2 * DAY)
    assert replace(server.state, deadline=None) == replace(before, deadline=None)
    assert seconds_left(server) == left


def keen(offered):
    """Take the contract and decline the rest, so that a person is asked in every phase."""
    return next((move for move in ("28", "pass") if move in offered), offered[0])


@RESTARTS
@pytest.mark.parametrize("seed", range(2))
async def test_a_restart_in_the_lobby_and_at_each_phase_under_any_rules(server, restart, seed):
    rng = random.Random(f"{seed} {restart.__name__}")
    rules = replace(random_rules(rng), doubling="set", single_hand=True, void_deals=False)
    await deny(server, "attach_files")
    for member in server.people[:2]:  # or hopeless hands would not be asked about a single hand
        await server.choose(member, auto_play=False)
    await server.lobby(people=4, switches=rules.house_rules())
    lobby = server.table()
    await survives(server, restart)
    await server.tap(server.host, "start", lobby)
    await server.redeal(new_deal(rules, 3, HANDS))
    seen = []
    while server.state and Phase.TRICKS not in seen:
        member, hand = await server.on_turn()
        if server.state.deal.phase not in seen or len(server.state.answers) == 1:
            seen.append(server.state.deal.phase)
            await survives(server, restart)
        before = server.state
        await server.tap(member, keen(moves(hand)), hand)
        assert server.state != before, "the old button works"
    assert set(seen) == set(PHASES)
    for member in server.people[1:4]:
        await server.quit(member)
    await carries_on(server)


@RESTARTS
async def test_only_the_time_spent_down_is_given_back(server, restart):
    await endgame(server, people=2)
    await server.env.advance_time(60)
    (ping,) = server.pings()
    await restart(server, down=DAY)
    # After a kill, the last that is known of the bot is the ping at 45 s.
    assert seconds_left(server) == (45 if restart is crash else 30)
    assert [each.id for each in server.pings()] == [ping.id]
    await carries_on(server)


@RESTARTS
async def test_computers_resume_in_a_trick_and_between_deals(server, restart):
    await endgame(server, goal=3)
    await server.restart(pace_seconds=1)
    server.settings["pace_seconds"] = 1
    await play_one(server)
    await restart(server, down=60)
    assert server.state.on_turn == (1,)
    await server.env.advance_time(4)
    assert server.state.deal.over
    await restart(server, down=60)
    await server.env.advance_time(7)
    assert server.state.deal_number == 2
    assert ["Deal 2" in text(each) for each in server.messages()] == [True]
    await server.quit(server.host)
    assert server.sql("SELECT count(*) FROM deals WHERE number = 1 AND score_0 = -1") == [(1,)]


@RESTARTS
async def test_a_paused_table_keeps_its_day(server, restart):
    await endgame(server, people=2, tricks_left=4)
    while server.state.stage is Stage.PLAYING:
        await server.env.advance_time(seconds_left(server))
    assert server.state.stage is Stage.PAUSED
    await survives(server, restart)
    await server.tap(server.host, "back")
    await carries_on(server)


async def test_a_kill_between_the_last_move_and_its_drawing(server, network):
    (asha,) = await endgame(server)
    hand = server.hand(asha)
    network.cut.append("*/messages*")
    await server.tap(asha, moves(hand)[0], hand)
    assert (server.state, "win the match" in text(server.table())) == (None, False)
    network.cut.pop()
    await crash(server)
    await carries_on(server)


async def test_shutting_down_answers_the_tap_in_hand_and_takes_no_more(server, network):
    asha, _bilal = await endgame(server, people=2)
    hand, before = server.hand(asha), server.state.moment
    sent, through = asyncio.Event(), asyncio.Event()

    async def travel(_url, landed):
        sent.set()
        await through.wait()

    network.travel = travel
    with held_back(server):
        last = await send_tap(asha, hand, first_move(hand))
    await sent.wait()
    closing = asyncio.create_task(server.env.bot.close())
    await asyncio.wait([closing], timeout=0.05)
    assert not closing.done()
    through.set()
    await closing
    assert last.acknowledged
    assert not (await send_tap(asha, server.table(), "29:table:1:hand")).acknowledged
    assert not (await asha.slash(server.channel, "29 leave")).acknowledged
    await server.restart()
    assert server.state.moment.move == before.move + 1
    await carries_on(server)
