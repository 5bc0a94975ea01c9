"""The table says what happened."""

import re

import pytest

from bot.engine import STANDARD, new_deal
from bot.engine.shuffle import commitment_to
from tests.deals import after
from tests.faults.rig import HANDS, LEAD, OPENING, at, deny, seconds_left
from tests.simulation import GALLERY, actions, answer, components, described, text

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
    assert commitment_to(server.state.next_seed) in answer(await server.tap(server.bystander, "menu"))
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
    await server.quit(asha)
    assert "asha left" in text(deal)
    assert "asha bid 28" in text(server.hand(bilal))
    await server.play(until=lambda state: state.deal_number == 2)
    history = (await server.command(bilal, "history")).response
    assert "asha failed to make" in answer(await server.pick(bilal, history, "match", "1"))
    assert "asha 28" in answer(await server.menu(bilal, "score"))
    assert "asha" not in described(server.table())


async def test_a_first_time_out_is_said_with_what_a_second_does(server):
    asha, *_ = await at(server, "")
    await server.env.advance_time(seconds_left(server))
    assert "A computer moved for asha. After a second miss it takes over." in text(server.table())
    assert "Your time ran out" in text(server.hand(asha))


async def test_a_deal_that_computers_finished_says_so_and_its_review_blames_nobody(server):
    await at(server, f"{LEAD}, JH, AH, KH, 7H")
    await server.end_as_moderator()
    assert "computers finished this deal" in text(server.table())
    assert not re.search("Trick [2-8]", answer(await server.tap(server.host, "open")))


async def test_a_double_is_confirmed_to_its_player_and_named_once_the_question_closes(server):
    _asha, bilal, _chitra, dev = await at(server, LEAD, switches={"doubling": "set"})
    assert "You chose Double" in answer(await server.move(dev, "double"))
    assert "dev double" not in text(server.table())
    await server.move(bilal, "pass")
    assert "dev doubles!" in text(server.table())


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


async def test_a_result_gives_the_bid_what_the_pair_made_of_it_and_the_points_taken(server):
    played = "18, pass, pass, pass, trump H, 7D, JD, 8D, 9D, AD, TD, KD, reveal, 9H, JH, TH, pair"
    await at(server, played, switches={"trump_choice": "suit", "pair": "any_time"})
    await server.finish()
    ((log,),) = server.sql("SELECT moves FROM deals")
    rules = STANDARD.with_switches({"trump_choice": "suit", "pair": "any_time"})
    taken = after(new_deal(rules, 3, HANDS), log).points[0]
    assert f"failed to make the bid of 18 (14 after the pair). Points taken: {taken}.\n🔵 −1" in text(server.table())


async def test_a_bystander_who_is_refused_a_seat_is_told_so(server):
    _asha, bilal, _chitra = await at(server, LEAD, people=3, goal=3, rated=False)
    asked = (await server.tap(server.bystander, "join")).response
    assert "yet to answer" in text(asked)
    await server.tap(bilal, "refuse")
    assert text(asked) == "Your request for a seat was refused. You are welcome to watch."


async def test_a_refusal_to_end_is_said_until_the_asker_plays_on(server):
    asha, bilal = await at(server, LEAD, people=2, goal=3)
    asked = (await server.menu(asha, "end")).response
    assert "ends when the other players agree" in text(asked)
    await server.tap(bilal, "play on")
    for told in (text(asked), text(server.table())):
        assert ("bilal refused to end the table" in told, "agree" in told) == (True, False)
    await server.move(asha, "JH")
    assert "refused" not in text(asked) + text(server.table())


async def test_the_last_deal_offers_a_newcomer_only_the_line(server):
    await at(server, LEAD, people=3, rated=False)
    assert "Take a seat" not in str(server.table().components)
    assert "in line for the next match" in answer(await server.tap(server.bystander, "join"))
    assert ("In line: esha" in text(server.table()), "accept" in actions(server.table())) == (True, False)


async def test_the_rules_say_who_leads_a_single_hand_and_where_the_seventh_card_lies(server):
    await server.lobby(preset="bangladesh")
    told = answer(await server.all_rules(server.host))
    assert "The player after the dealer leads, or whoever plays a single hand." in told
    assert ("It lies face down until the reveal." in told, "keeps all eight" in told) == (True, False)


async def test_a_score_starts_its_line_so_that_no_phone_breaks_it(server):
    asha, *_, dev = await at(server, f"{OPENING}, JS, QS, 8S", goal=3, pace_seconds=1)
    hand = server.hand(asha)
    assert "-# points: 🔵 2 of 28, 🔶 5" in text(hand).splitlines()
    await server.move(dev, "7S")
    await server.env.advance_time(2)
    assert "🔵 −1 · 🔶 +1**" in text(hand).splitlines()
    assert "`1` 🔵**−1** 🔶**+1** · 🔵 asha 28" in answer(await server.menu(asha, "score"))


async def test_a_second_tap_on_rematch_finds_the_seat_that_the_first_took(server):
    asha, bilal = await at(server, LEAD, people=2)
    await server.finish()
    result = server.table()
    for member in (asha, bilal):
        await server.tap(member, "rematch", result)
        again = await server.tap(member, "rematch", result)
        assert ("You have your seat at the rematch" in answer(again), actions(again.response)) == (True, [])
    assert server.state.people[:2] == tuple(each for each in server.state.people if each)
    await server.tap(asha, "start")
    assert "J (3) 9 (2)" in answer(await server.tap(bilal, "rematch", result))
