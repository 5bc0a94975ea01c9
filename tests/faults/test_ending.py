"""Ending a table, which is no way to dodge a loss."""

import pytest

from bot.engine import STANDARD, new_deal
from bot.tables.values import Stage
from tests.deals import after
from tests.faults.rig import HANDS, carries_on, endgame, seconds_left
from tests.simulation import answer, text


def losers(server):
    query = "SELECT user_id FROM matches JOIN match_players USING (table_id) WHERE seat % 2 != winners"
    return [user_id for (user_id,) in server.sql(query)]


async def auction(server, bids):
    await server.start(people=2)
    await server.redeal(after(new_deal(STANDARD, 3, HANDS), bids))


async def test_a_table_ends_when_its_people_agree(server):
    asha, bilal = await endgame(server, people=2, goal=6)
    assert "Only its players" in answer(await server.command(server.bystander, "end"))
    for _ in range(2):
        await server.command(asha, "end")
    assert "Yet to agree: bilal." in text(server.table())
    assert "not playing" in answer(await server.tap(server.bystander, "end"))
    await server.tap(bilal, "end")
    assert "The players ended this table" in text(server.table())
    await carries_on(server)
    assert losers(server) == [asha.id]
    assert server.sql("SELECT walked_out FROM match_players") == [(1,), (1,)], "a match cut short earns nothing"


@pytest.mark.parametrize("how", ["leaves", "is away"])
async def test_a_vote_carries_when_the_last_objector_goes(server, how):
    asha, bilal = await endgame(server, people=2, tricks_left=4)
    await server.command(bilal, "end")
    if how == "leaves":
        await server.command(asha, "leave")
    else:
        await server.env.advance_time(seconds_left(server))
        await server.play(until=lambda state: state.on_turn == (0,))
        await server.env.advance_time(seconds_left(server))
    assert "The players ended this table" in text(server.table())
    await carries_on(server)
    assert losers(server) == [asha.id]


async def test_a_vote_leaves_with_its_voter(server):
    asha, _bilal = await endgame(server, people=2)
    await server.command(asha, "end")
    await server.command(asha, "leave")
    assert (server.state.stage, server.state.votes_to_end) == (Stage.PLAYING, ())
    await carries_on(server)
    assert losers(server) == [asha.id], "whoever walks out takes their side's loss"


@pytest.mark.parametrize("how", ["leave", "end", "moderator"])
async def test_a_lost_deal_counts_however_the_table_ends(server, how):
    (asha,) = await endgame(server, goal=6)
    if how == "moderator":
        assert "has ended" in answer(await server.command(server.member("mod", manage_messages=True), "end"))
    else:
        await server.command(asha, how)
    await carries_on(server)
    assert server.sql("SELECT score_0, score_1, ended_early FROM matches") == [(-1, 1, 1)]
    assert losers(server) == [asha.id]


async def test_a_rash_bid_stands_even_before_the_auction_is_over(server):
    await auction(server, "28")
    for member in server.people[:2]:
        await server.command(member, "end")
    await carries_on(server)
    assert losers(server) == [server.host.id]


async def test_a_match_with_nothing_yet_at_stake_does_not_count(server):
    await auction(server, "")
    for member in reversed(server.people[:2]):
        await server.command(member, "leave")
    assert "does not count" in text(server.table())
    assert server.sql("SELECT count(*) FROM matches") == [(0,)]
