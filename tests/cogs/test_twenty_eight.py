"""Twenty-Eight and the regional switches, at a table."""

import re

import pytest

from bot.engine import Phase
from bot.features.play import rematch
from tests.faults.rig import at
from tests.simulation import actions, answer, described, id_of, modest, moves, text

pytestmark = pytest.mark.usefixtures("network")

WON = "14, pass, pass, pass"
SECOND_BID = f"{WON}, trump 9S"


async def test_the_game_goes_by_its_name_and_only_its_own_rules_are_told(server):
    await server.lobby(preset="twenty_eight")
    assert "### Twenty-Eight" in text(server.table())
    await server.tap(server.host, "start")
    told = answer(await server.all_rules(server.bystander))
    assert "Twenty-Eight · Deal 1" in text(server.table())
    assert [part for part in ("### Twenty-Eight", "24 or more", "+3 or −4", "bid later") if part not in told] == []
    assert [part for part in ("Nine", "29", "pair", "double", "final", "rout", "−1") if part in told] == []


async def test_the_opener_and_a_bidders_partner_are_told_what_binds_them(server):
    asha, bilal, chitra, _dev = await at(server, "", preset="twenty_eight")
    assert ("you must open" in text(server.hand(asha)), "pass" in moves(server.hand(asha))) == (True, False)
    await server.move(asha, "14")
    await server.move(bilal, "pass")
    hand = server.hand(chitra)
    assert "pass, or bid 20 or more" in text(hand)
    refusal = answer(await server.forge(chitra, hand, id_of(hand, "20").removesuffix("20") + "15"))
    assert "Your partner holds the bid, so yours must be 20 or more" in refusal


async def test_both_declarers_are_asked_at_once_and_silence_is_a_pass_but_no_missed_turn(server):
    players = await at(server, WON, preset="twenty_eight")
    await server.move(players[0], "trump 9S")
    assert [bool(moves(server.hand(member))) for member in players] == [True, False, True, False]
    await server.env.advance_time(15)
    assert (server.state.deal.phase, server.state.deal.bid) == (Phase.TRICKS, 14)
    assert [seat.missed for seat in server.state.seats] == [0] * 4


async def test_a_partners_raise_takes_two_taps_waits_for_the_declarer_and_outlives_a_restart(server):
    asha, _bilal, chitra, _dev = await at(server, SECOND_BID, preset="twenty_eight")
    assert "Really bid 25?" in answer(await server.tap_once(chitra, "25", server.hand(chitra)))
    await server.tap_once(chitra, "25", server.hand(chitra))
    await server.restart()
    assert "raised" not in text(server.table())
    await server.move(asha, "pass")
    assert "chitra raised the bid to 25" in text(server.table())
    assert "worth +3 or −4" in text(server.hand(asha))


async def test_after_the_declarers_raise_the_partner_is_asked_again(server):
    asha, _bilal, chitra, _dev = await at(server, SECOND_BID, preset="twenty_eight")
    await server.move(chitra, "24")
    await server.move(asha, "25")
    assert (server.state.deal.bid, actions(server.hand(chitra))) == (25, ["pass", "26", "27", "28"])


async def test_never_declines_a_second_bid(server):
    asha, _bilal, chitra, _dev = await at(server, WON, preset="twenty_eight")
    for member in (asha, chitra):
        await server.choose(member, ask_second_bid=False)
    await server.move(asha, "trump 9S")
    assert server.state.deal.phase is Phase.TRICKS


async def test_a_hint_a_rout_its_review_and_the_statistics(server):
    rules = {"preset": "twenty_eight", "switches": {"routs": "both"}}
    _asha, bilal, *_ = await at(server, "14, 15, pass, pass, pass, trump QS", rated=False, **rules)
    await server.tap(bilal, "ask", server.hand(bilal))
    assert "💡 **Pass**" in text(server.hand(bilal))
    await server.move(bilal, "28")
    await server.finish()
    assert re.search(r"rout! It counts twice.\n.* failed to make 28. Points taken: \d+.\n🔶 −8", text(server.table()))
    assert "Review · Deal 1" in answer(await server.tap(bilal, "open"))
    assert "Bid 28: made 0 of 1" in answer(await server.command(bilal, "stats"))


async def test_a_daily_deal(server):
    await server.command(server.member("manager", manage_guild=True), "config", preset="twenty_eight")
    message = (await server.command(server.host, "daily")).response
    await server.tap(server.host, "deal", message)
    assert actions(message)[0] == "14"
    while "deal" not in actions(message):
        await server.tap(server.host, modest(actions(message)), message)
    assert "Par: " in text(message)


async def test_a_partners_raise_is_the_partners_and_the_result_says_it_once(server):
    _asha, bilal, *_ = await at(server, "15, pass, pass, pass, trump 9S, pass, 24", preset="twenty_eight")
    for told in (text(server.hand(bilal)), described(server.table())):
        assert ("asha bid 15 · chitra raised the bid to 24" in told, "asha bid 24" in told) == (True, False)
    await server.finish()
    assert "Bids: asha 15 · chitra raised the bid to 24" in text(server.table())
    assert re.findall("chitra[^·]*24", text(server.table())) == ["chitra raised the bid to 24"]


async def test_the_rules_just_after_a_match_are_that_matchs(server):
    await at(server, SECOND_BID, preset="twenty_eight")
    await server.finish()
    await server.restart()
    told = answer(await server.all_rules(server.bystander))
    assert "### Twenty-Eight\n-# As in the match that has just ended here." in told
    await server.env.advance_time(rematch.RECENT_SECONDS)
    assert "Rules: Standard" in answer(await server.command(server.bystander, "rules"))
