"""No button changes or moves under a thumb because somebody else has moved."""

import pytest

from tests.faults.rig import LEAD, OPENING, TRICKS, at
from tests.simulation import BUTTON, MENU, action_of, answer, components, id_of, modest, moves, text

pytestmark = pytest.mark.usefixtures("network")


def live_ids(message):
    return {each["custom_id"] for each in components(message, BUTTON, MENU) if not each.get("disabled")}


def places(hand):
    return [action_of(each) for each in components(hand, BUTTON)][-8:]


@pytest.mark.parametrize(
    "options", [{}, {"preset": "twenty_eight", "rated": False}, {"switches": {"doubling": "set", "single_hand": True}}]
)
async def test_a_button_keeps_its_id_until_its_owners_next_move(server, options):
    players = await at(server, "", every_card=True, **options)
    for member in players:
        await server.choose(member, auto_play=False)
    taps = 0
    while server.state and len(server.state.deal.tricks) < 6:
        mover, hand = await server.on_turn()
        others = [server.table(), *(server.hand(each) for each in players if each is not mover)]
        before = list(map(live_ids, others))
        offered = moves(hand)
        await server.tap(mover, "double" if "double" in offered else modest(offered), hand)
        assert [ids - live_ids(message) for ids, message in zip(before, others, strict=True)] == [set()] * 4
        taps += 1
    assert (taps > 28, server.reopened) == (True, 0)


async def test_a_move_that_plays_itself_leaves_every_card_its_id(server):
    asha, bilal, *_ = await at(server, f"{LEAD}, JH, AH, KH, 7H")
    before = live_ids(server.hand(bilal))
    await server.move(asha, "9H")
    assert str(server.state.deal.tricks[1].cards[1]) == "TH"
    assert {each[-2:] for each in before - live_ids(server.hand(bilal))} == {"AH"}, "the blank of an earlier trick"
    await server.move(bilal, "TH")
    assert server.state.premoves == ()


async def test_cards_keep_their_places_and_a_double_tap_plays_one(server):
    asha, *_ = await at(server, f"{OPENING}, {TRICKS[0]}", every_card=True)
    hand = server.hand(asha)
    before, first_tap = places(hand), id_of(hand, "9S")
    await server.tap(asha, "9S", hand)
    assert places(hand) == before == ["JS", "9S", "AS", "TS", "KS", "JH", "9H", "7D"]
    assert "changed nothing" in answer(await server.forge(asha, hand, first_tap))
    assert "changed nothing" in answer(await server.tap(asha, "9S", hand))
    assert [action_of(each) for each in components(hand, BUTTON) if each.get("label") == "–"] == [
        "JS",
        "9S",
        "KS",
        "7D",
    ]
    assert server.state.premoves == ()


async def test_a_double_tap_does_not_answer_the_next_question_too(server):
    asha, bilal, chitra, dev = await at(server, LEAD, switches={"doubling": "set"})
    first_tap = id_of(server.hand(dev), "pass")
    for member, move in ((dev, "pass"), (bilal, "double"), (asha, "redouble"), (chitra, "pass")):
        await server.move(member, move)
    assert "changed nothing" in answer(await server.forge(dev, server.hand(dev), first_tap))
    assert moves(server.hand(dev)) == ["pass", "set"]


async def test_the_cards_take_taps_while_a_certain_deal_waits_to_be_played_out(server):
    asha, bilal, *_ = await at(server, f"{OPENING}, JS, QS, 8S", pace_seconds=1)
    before = live_ids(server.hand(asha))
    await server.move(server.people[3], "7S")
    assert "asha can't make it. Cards down!" in text(server.hand(bilal))
    assert live_ids(server.hand(asha)) == before


async def test_a_lobby_keeps_its_buttons_in_their_places_as_it_fills(server):
    await server.command(server.host, "start")
    before = [each["custom_id"] for each in components(server.table(), BUTTON)]
    for member in server.people[1:]:
        await server.tap(member, "join")
        assert [each["custom_id"] for each in components(server.table(), BUTTON)] == before


async def test_a_button_from_an_earlier_release_brings_the_hand_back(server):
    asha, *_ = await at(server, LEAD)
    before = server.state.deal
    for action in ("JH", "hold KS"):
        result = await server.forge(asha, server.hand(asha), f"29:move:1.1.5.0:{action}")
        assert ("out of date" in answer(result), moves(result.response)) == (True, ["JH", "9H", "7D"])
    assert server.state.deal == before
