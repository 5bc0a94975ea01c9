"""Reviews, through the real bot."""

import re

import pytest

from bot.ai import Effort, Level, choose
from bot.ai.mistakes import study
from bot.engine import STANDARD, Match, Phase, Record, new_deal, play, shuffled, view_of
from bot.features.history import past
from bot.features.history.past import open_deal
from bot.features.study import reviewer
from bot.ui.words.cards import card_name, move_name
from tests import past_deals
from tests.deals import after
from tests.faults.rig import at, seconds_left
from tests.openapi import check_requests
from tests.past_deals import add_match, played, seed_of
from tests.simulation import BUTTON, GALLERY, actions, answer, components, text

QUICK = Effort(work=30)
DOUBLES = {"switches": {"doubling": "set"}, "goal": 3}
RASH = "pass, pass, 27, pass, trump 8D"  # by Chitra, on four cards without a jack or a nine


@pytest.fixture(autouse=True)
def closer_reviews(server, monkeypatch):
    monkeypatch.setattr(reviewer, "REVIEW_EFFORT", QUICK)


def links(page):
    return [each["custom_id"] for each in components(page, BUTTON)]


def offered(page):
    return [option["label"] for menu in components(page, 3) for option in menu["options"]]


async def test_a_bystander_steps_privately_through_every_trick_even_after_a_restart(server):
    await server.start()
    await server.finish()
    result, reader = server.table(), server.bystander
    shown = text(result)
    opened = await server.tap(reader, "open", result)
    assert "Review · Deal 1" in answer(opened)
    page = opened.response
    assert "chart" in components(page, GALLERY)[0]["items"][0]["description"]
    await server.restart()
    deal = (await server.env.bot.services.database.read(open_deal, server.guild.id, (1, 1), 0)).record.replay()
    for number in range(8):
        await server.tap(reader, "next", page)
        assert f"Trick {number + 1}**" in text(page)
        assert all(card_name(card) in text(page) for trick in deal.tricks[number:] for card in trick.cards)
    assert actions(page) == ["previous", "summary"]
    assert "does not work" in answer(await server.forge(reader, page, "29:step:1.1.9:next"))
    await server.tap(reader, "summary", page)
    assert "Review · Deal 1" in text(page)
    assert text(result) == shown
    assert check_requests(server.env.http_requests)


async def test_it_names_a_move_that_mattered_and_jumps_to_it(server):
    table_id = add_match(server, server.people[:4], count=30)
    records = ((number, Record.of(played(seed_of(table_id, number)))) for number in range(1, 31))
    reviews = ((number, study(record, Match(), QUICK).mistakes) for number, record in records)
    number, moment = next((number, found[0]) for number, found in reviews if found)
    history = (await server.command(server.host, "history")).response
    page = (await server.forge(server.host, history, f"29:review:{table_id}.{number}:open")).response
    better, worse = moment.with_better, moment.with_played
    said = (
        f"From {server.people[moment.seat].name}'s seat: {better:.0%} with **{move_name(moment.better)}**, "
        f"{worse:.0%} with **{move_name(moment.played)}**"
    )
    assert said in text(page)
    await server.pick(server.host, page, "jump", str(moment.number))
    assert said in text(page)
    assert actions(page) == ["previous", "next", "summary"]
    assert check_requests(server.env.http_requests)


async def test_a_player_can_look_at_each_of_their_own_calls(server):
    asha, *_ = await at(server, "pass, pass, pass, 16")
    await server.finish()
    page = (await server.tap(asha, "open", server.table())).response
    dev = server.people[3]
    own = (await server.tap(dev, "open", server.table())).response
    assert "Auction · 16" in offered(own)
    assert "Auction · 16" not in offered(page)
    await server.pick(dev, own, "jump", "3")
    assert re.search(r"\*\*16\*\* was not clearly a mistake.\n🎯 If a bid of \*\*16\*\* stands.* \d\d%", text(own))
    assert check_requests(server.env.http_requests)


async def test_a_player_who_bids_too_high_deal_after_deal_is_told_so(server, monkeypatch):
    def rash(seed):
        deal = after(new_deal(STANDARD, 3, shuffled(seed, "mango")), "26, pass, pass, pass")
        while not deal.over:
            deal = play(deal, choose(view_of(deal, deal.to_move), Level.NORMAL))
        return deal

    monkeypatch.setattr(past_deals, "played", rash)
    add_match(server, server.people[:4], count=4)
    table_id = add_match(server, server.people[:4], count=2)
    add_match(server, server.people[:4])
    history = (await server.command(server.host, "history")).response
    for member in server.people[:2]:
        await server.forge(member, history, f"29:costliest:{table_id}:mine")
        told = re.search(r"habit is ..bidding too high..: \d times in your last 6", text(server.messages(member)[-1]))
        assert bool(told) == (member is server.host)
        assert sum("My costliest moves" in text(each) for each in server.messages(member)) == 1


async def test_a_pass_that_was_made_for_a_player_is_not_judged(server):
    asha, *_, dev = await at(server, "pass, pass, pass", goal=3)
    await server.move(dev, "pass")
    await server.env.advance_time(2)
    assert "From asha's seat" in answer(await server.forge(asha, server.table(), "29:review:1.1:open"))
    server.sql("UPDATE deals SET story = '[[0, 1, 2, 3]]'")
    assert "No move was clearly" in answer(await server.forge(asha, server.table(), "29:review:1.1:open"))


async def test_after_a_match_each_player_gets_their_own_costliest_moves_and_their_pages(server):
    asha, bilal, chitra, _dev = await at(server, f"{RASH}, double, redouble, pass, pass", **DOUBLES)
    await server.finish()
    result = server.table()
    shown = text(result)
    await server.restart()
    page = (await server.tap(chitra, "mine", result)).response
    assert page.ephemeral
    assert re.findall(r"#\d Deal 1 · (\w+)", text(page)) == ["Doubling", "Auction"]
    assert re.search(r"average with \*\*Pass\*\*, −[\d.]+ with \*\*Redouble\*\*.*\n💡.*no jack", text(page))
    opened = await server.forge(chitra, page, links(page)[1])
    assert re.search(r"Auction · From chitra's seat: \d\d% with .*, \d% with \*\*27\*\*", answer(opened))
    await server.tap(chitra, "summary", opened.response)
    assert "Review · Deal 1" in text(opened.response)
    assert "My costliest moves" in text(page)
    assert "Redouble" not in answer(await server.tap(bilal, "mine", result))
    assert "no record of you" in answer(await server.tap(server.bystander, "mine", result))
    assert text(result) == shown

    privacy = (await server.privacy(chitra)).response
    await server.tap(chitra, "ask", privacy)
    await server.tap(chitra, "erase", privacy)
    assert "no record of you" in answer(await server.tap(chitra, "mine", result))
    assert "chitra" not in answer(await server.forge(asha, result, links(page)[1]))
    assert check_requests(server.env.http_requests)


async def test_a_long_match_is_searched_in_part_and_a_move_opens_though_its_deal_has_worse(server, monkeypatch):
    monkeypatch.setattr(past, "DEALS_JUDGED", 14)
    monkeypatch.setattr(reviewer, "MOST_IN_A_DEAL", 0)
    monkeypatch.setattr(reviewer, "REVIEW_EFFORT", Effort(work=100))
    table_id = add_match(server, server.people[:4], count=30)
    match = (await server.command(server.host, "history")).response
    await server.pick(server.host, match, "match", str(table_id))
    await server.tap(server.host, "mine", match)
    page = server.messages(server.host)[-1]
    assert "Looking through" in str([each.json for each in server.env.http_requests])
    assert not any("Looking through" in text(each) for each in server.messages(server.host))
    assert "Only your last 14 deals" in text(page)
    costs = [float(each) for each in re.findall(r"Cost: about ([\d.]+)", text(page))]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    assert all(int(number) > 16 for number in re.findall(r"Deal (\d+)", text(page)))
    said = next(line for line in text(page).splitlines() if "as played" in line)
    assert f"From asha's seat: {said}" in answer(await server.forge(server.host, page, links(page)[0]))


@pytest.mark.parametrize("how", ["tapped", "silent", "never asked", "gone"])
async def test_a_missed_double_is_blamed_only_on_a_player_who_chose_to_pass(server, how):
    _asha, bilal, chitra, dev = await at(server, RASH.removesuffix(", trump 8D"), **DOUBLES)
    if how == "never asked":
        await server.choose(dev, ask_double=False)
    await server.move(chitra, "trump 8D")
    await server.move(bilal, "pass")
    if how == "tapped":
        await server.move(dev, "pass")
    elif how == "silent":
        await server.env.advance_time(seconds_left(server))
    elif how == "gone":
        await server.quit(dev)
    await server.play(until=lambda state: state.deal.phase is Phase.TRICKS)
    await server.end_as_moderator()
    deal = await server.env.bot.services.database.read(open_deal, server.guild.id, (1, 1), 0)
    assert deal.match == Match(3)
    assert deal.story.is_own(5) == (how == "tapped")
    assert ("with **Double**" in answer(await server.tap(dev, "mine"))) == (how == "tapped")


async def test_a_deal_that_was_passed_out_has_a_review(server):
    asha, *_, dev = await at(server, "pass, pass, pass", goal=3)
    await server.move(dev, "pass")
    await server.env.advance_time(2)
    sheet = (await server.menu(asha, "score")).response
    opened = (await server.pick(asha, sheet, "deal", "1")).response or sheet
    page = (await server.tap(asha, "open", opened)).response
    assert "Thrown in" in text(page)
    assert "Auction · From asha's seat" in text(page)
    await server.pick(asha, page, "jump", "0")
    assert "💡" in text(page)
    assert actions(page) == ["previous", "summary"]
