"""The table says what happened."""

import re

import pytest

from bot.engine.shuffle import commitment_to
from tests.faults.rig import LEAD, at, deny, seconds_left
from tests.simulation import GALLERY, answer, components, described, text

pytestmark = pytest.mark.usefixtures("network")


async def test_every_bid_stays_in_view_and_in_the_result(server):
    await at(server, "16, 17, 18, pass, pass, pass, trump 8D, JH, AH, KH, 7H")
    bids = "Bids: asha 16 · bilal 17 · chitra 18"
    assert bids in text(server.table())
    await server.finish()
    assert bids in text(server.table())


async def test_three_short_lines_at_most_stand_above_the_picture_and_the_seal_is_a_tap_away(server):
    await at(server, f"{LEAD}, JH, AH, KH, 7H, 7D")
    above, picture, *_ = server.table().components
    assert (picture["type"], len(above["content"].splitlines()) <= 3) == (GALLERY, True)
    assert not re.search("[0-9a-f]{64}", described(server.table()))
    assert commitment_to(server.state.next_seed) in answer(await server.tap(server.bystander, "score"))
    assert "Last trick: asha J♥️ (took it)" in text(server.hand(server.host))


async def test_a_screen_reader_and_a_table_with_no_picture_are_told_all_that_it_shows(server):
    await at(server, f"{LEAD}, JH, AH, KH, 7H, 7D")
    facts = ["asha bid 16", "4 of 16", "Trump: face down", "Last trick: asha", "Trick: asha", "Dealer: dev", "dev 0"]
    assert [fact for fact in facts if fact not in described(server.table())] == []
    await deny(server, "attach_files")
    await server.tap(server.host, "hand")
    assert not components(server.table(), GALLERY)
    assert [fact for fact in facts if fact not in text(server.table()).replace("**", "")] == []


async def test_a_declarer_who_leaves_is_named_and_keeps_the_deal(server):
    asha, bilal, *_ = await at(server, "28, pass, pass, pass, trump 9S", goal=3)
    deal = server.table()
    await server.command(asha, "leave")
    assert "asha left" in text(deal)
    assert "asha bid 28" in text(server.hand(bilal))
    await server.play(until=lambda state: state.deal_number == 2)
    assert "asha failed to make" in text(deal)
    assert "asha 28" in answer(await server.tap(bilal, "score"))
    assert "asha" not in described(server.table())


async def test_a_first_time_out_is_said_with_what_a_second_does(server):
    asha, *_ = await at(server, "")
    await server.env.advance_time(seconds_left(server))
    assert "A computer moved for asha. After a second miss it takes over." in text(server.table())
    assert "Your time ran out" in text(server.hand(asha))


async def test_a_deal_that_computers_finished_says_so_and_its_review_blames_nobody(server):
    await at(server, f"{LEAD}, JH, AH, KH, 7H")
    await server.command(server.member("mod", manage_messages=True), "end")
    assert "computers finished this deal" in text(server.table())
    assert not re.search("Trick [2-8]", answer(await server.tap(server.host, "open")))


async def test_a_double_is_confirmed_to_its_player_and_named_once_the_question_closes(server):
    _asha, bilal, _chitra, dev = await at(server, LEAD, switches={"doubling": "set"})
    assert "You chose Double" in answer(await server.move(dev, "double"))
    assert "doubled" not in text(server.table())
    await server.move(bilal, "pass")
    assert "dev doubled" in text(server.table())


async def test_a_single_hands_partner_and_its_lost_trick_are_told(server):
    asha, _bilal, chitra, _dev = await at(server, f"{LEAD}, single", switches={"single_hand": True})
    assert "chitra sits out" in text(server.table())
    assert "you sit this deal out" in text(server.hand(chitra))
    await server.move(asha, "7D")
    await server.finish()
    assert re.search("lost the single hand(.|\n)*Last trick: asha 7♦️, .*took it", text(server.table()))


async def test_the_result_names_the_seventh_card(server):
    await at(server, "16, pass, pass, pass, trump seventh", switches={"seventh_card": True})
    await server.finish()
    assert "Trump: the seventh card, 9♥" in text(server.table())
