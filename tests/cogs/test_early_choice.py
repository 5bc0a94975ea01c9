"""A card tapped before its turn."""

import pytest

from bot.tables import pace
from tests.faults.rig import LEAD, at
from tests.simulation import BUTTON, action_of, answer, components, id_of, moves, text

pytestmark = pytest.mark.usefixtures("network")

GREEN = 3
DIAMOND_LED = f"{LEAD}, 7D, JD, 8D, 9D, AD, TD"  # after the fourth seat, the host has none


def last_move(server):
    return str(server.state.deal.turns[-1].move)


def green(hand):
    return [action_of(each) for each in components(hand, BUTTON) if each["style"] == GREEN]


async def test_it_is_secret_and_outlives_a_restart(server):
    asha, bilal, _chitra, dev = await at(server, LEAD)
    public = server.table().components
    for member, card in ((bilal, "JD"), (bilal, "TH"), (dev, "8H"), (dev, "8H")):
        await server.move(member, card)
    assert ("10♥️ is next" in text(server.hand(bilal)), green(server.hand(bilal))) == (True, ["TH"])
    assert "is next" not in text(server.hand(dev)), "a second tap takes it back"
    assert server.table().components == public
    late = id_of(server.hand(bilal), "AH")
    await server.restart()
    await server.move(asha, "JH")
    assert (last_move(server), server.state.on_turn) == ("TH", (2,))
    assert "moved on" in answer(await server.forge(bilal, server.hand(bilal), late))
    assert server.state.premoves == ()


@pytest.mark.parametrize("undone", [False, True])
async def test_alone_it_hurries_nobody_and_leaves_time_to_take_it_back(server, undone):
    (asha,) = await at(server, f"{LEAD}, 7D, JD, 8D, 9D, TH, KH", people=1, pace_seconds=1)
    await server.move(asha, "9H")
    assert last_move(server) == "KH"
    await server.env.advance_time(pace.UNDO - 0.2)
    assert (server.state.on_turn, "Tap it to undo" in text(server.hand(asha))) == ((0,), True)
    if undone:
        await server.move(asha, "9H")
    await server.env.advance_time(0.3)
    assert moves(server.hand(asha)) == (["JH", "9H"] if undone else [])
    assert (last_move(server) == "9H") is not undone


async def test_it_waits_when_the_reveal_is_on_offer(server):
    asha, *_ = await at(server, DIAMOND_LED.removesuffix(", TD"), every_card=True, pace_seconds=1)
    await server.move(asha, "JH")
    await server.env.advance_time(40)
    hand = server.hand(asha)
    assert (last_move(server), moves(hand)[0], "J♥️ waits" in text(hand)) == ("KD", "reveal", True)
    await server.move(asha, "JH")
    assert last_move(server) == "JH"


async def test_it_waits_when_the_pair_is_on_offer(server):
    played = "16, pass, pass, pass, trump H, 7D, JD, 8D, 9D, AD, TD, KD, reveal, 9H, JH"
    rules = {"trump_choice": "suit", "pair": "any_time"}
    _asha, bilal, chitra, _dev = await at(server, played, switches=rules, every_card=True)
    await server.move(chitra, "QH")
    await server.move(bilal, "TH")
    assert (last_move(server), moves(server.hand(chitra))) == ("TH", ["pair", "KH", "QH"])


async def test_a_tap_that_crosses_the_offer_of_the_reveal_waits_too(server):
    asha, *_ = await at(server, DIAMOND_LED, every_card=True, pace_seconds=1)
    while last_move(server) != "KD":
        await server.env.advance_time(0.2)
    assert "J♥️ waits" in answer(await server.move(asha, "JH"))
    await server.env.advance_time(pace.LAG)
    await server.move(asha, "JH")
    assert last_move(server) == "JH"


async def test_one_that_turns_out_illegal_is_let_go_with_the_reason(server):
    asha, bilal, *_ = await at(server, LEAD)
    await server.move(bilal, "JD")
    await server.move(asha, "JH")
    hand = server.hand(bilal)
    assert "J♦️ is back in your hand. You hold a heart, so you must play one." in text(hand)
    assert (green(hand), moves(hand)) == ([], ["AH", "TH"])
    await server.move(bilal, "TH")
    assert server.state.premoves == ()
