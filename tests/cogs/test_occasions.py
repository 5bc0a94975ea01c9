"""Big moments, the hand's picture, reactions, and the result."""

import random
from dataclasses import replace

import pytest

from bot.engine import STANDARD, view_of
from bot.engine.highlights import Highlight, highlight_of
from bot.ui.ids import PrivateRematchId
from tests.deals import find
from tests.engine.layout import dealt
from tests.simulation import GALLERY, actions, answer, components, described, id_of, modest, moves, text


def pictures(message):
    return [each.filename for each in message.attachments]


async def test_a_hand_is_a_picture_on_its_owners_turn_to_bid_and_text_otherwise(server):
    await server.start(4)
    bidder, hand = await server.on_turn()
    assert (pictures(hand), "## " in text(hand)) == (["hand.jpg"], False)
    assert components(hand, GALLERY)[0]["items"][0]["description"].count(" of ") == 4
    await server.tap(bidder, "16", hand)
    assert (pictures(server.hand(bidder)), "## " in text(server.hand(bidder))) == ([], True)


async def test_cards_by_name_stay_text(server):
    for member in server.people[:4]:
        await server.choose(member, spoken_cards=True)
    await server.start(4)
    _, hand = await server.on_turn()
    assert (pictures(hand), text(hand).count(" of ") >= 4) == ([], True)


@pytest.mark.parametrize(
    ("highlight", "line"),
    [(Highlight.REVEAL, "opens trump: "), (Highlight.PAIR, "has the pair! Now it's"), (Highlight.DOUBLE, "doubles!")],
)
async def test_a_call_gets_its_line(server, highlight, line):
    await server.start(4, switches={"doubling": "redouble"})
    rules = replace(STANDARD, doubling="redouble")
    await server.redeal(find(random.Random(3), lambda deal: highlight_of(view_of(deal, None)) is highlight, rules))
    assert line in text(server.table())


async def between_deals(server, people=4):
    """A match whose first deal has just been thrown in, with time to react."""
    await server.restart(pace_seconds=4)
    server.settings["pace_seconds"] = 4
    await server.start(people, goal=6)
    await server.redeal(dealt("pass, pass, pass"))
    member, hand = await server.on_turn()
    hand = (await server.tap(member, "pass", hand)).response
    await server.env.advance_time(7)  # past the wait between two pictures
    return member, hand


async def test_a_thrown_in_deal_is_a_line(server):
    await between_deals(server)
    assert (pictures(server.table()), "Thrown in" in text(server.table())) == ([], True)


async def test_a_reaction_shows_for_a_moment_once_a_deal_and_never_in_play(server):
    member, hand = await between_deals(server)
    oh_no, wow = id_of(hand, "oh no"), id_of(hand, "wow")
    assert "wow" not in actions((await server.tap(member, "oh no", hand)).response)
    await server.forge(member, hand, wow)
    await server.env.advance_time(1)
    assert (f"{member.name}: 😟 Oh no" in text(server.table()), "Wow" in text(server.table())) == (True, False)
    await server.env.advance_time(9)
    assert (server.state.deal_number, "Oh no" in text(server.table())) == (1, False)

    await server.env.advance_time(10)
    for late in (oh_no, oh_no.replace(".1:", ".2:")):
        shown = (await server.forge(member, hand, late)).response
        await server.env.advance_time(6)
        assert (server.state.deal_number, "Oh no" in text(server.table()) + str(shown.components)) == (2, False)
    assert "not playing" in answer(await server.forge(server.bystander, server.table(), oh_no))


async def test_a_match_ends_with_its_result_pictured_and_its_players_may_react(server):
    await server.start(2)
    await server.finish()
    assert (pictures(server.table()), "The result. 🔵 asha" in described(server.table())) == (["result.jpg"], True)
    last = next(each for each in server.messages(server.host) if "This table is over" in text(each))
    await server.tap(server.host, "well played", last)
    assert "asha: 👍 Well played" in text(server.table())
    await server.env.advance_time(9)
    assert "Well played" not in text(server.table())


@pytest.mark.parametrize("by_server", [False, True])
async def test_reactions_can_be_turned_off(server, by_server):
    if by_server:
        manager = server.member("manager", manage_guild=True)
        assert "Reactions are off" in answer(await server.command(manager, "config", reactions=False))
    else:
        await server.choose(server.host, reactions=False)
    await server.start(2)
    table = server.state.id
    await server.finish()
    last = next(each for each in server.messages(server.host) if "This table is over" in text(each))
    assert actions(last) == []
    await server.forge(server.host, last, f"29:react:{table}.1:wow")
    assert "Wow" not in text(server.table())


async def test_a_private_match_shows_the_hand_with_the_table_and_is_shared_with_one_tap(server):
    await server.start()
    first = server.state.id
    await server.finish()
    private = (await server.forge(server.host, server.table(), str(PrivateRematchId("rematch", first)))).response
    assert (pictures(private), "## " in text(private)) == (["table.jpg"], False)
    while "share" not in actions(private := server.messages(server.host)[-1]):
        await server.tap(server.host, modest(moves(private)), private)
    await server.restart()
    shared = (await server.tap(server.host, "share", private)).response
    assert (shared.ephemeral, pictures(shared), "win the match" in text(shared)) == (False, ["result.jpg"], True)
    assert "Only its players" in answer(await server.forge(server.bystander, shared, id_of(private, "share")))
    assert "no result" in answer(await server.forge(server.host, shared, "29:share:999:share"))
