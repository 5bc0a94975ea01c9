"""Reviews, through the real bot."""

from functools import partial

import pytest

from bot.ai import Effort
from bot.ai.review import review
from bot.engine import Record
from bot.study import reviewer
from bot.study.past import open_deal
from bot.ui.words.cards import card_name, move_name
from tests.openapi import check_requests
from tests.past_deals import add_match, played, seed_of
from tests.simulation import GALLERY, actions, answer, components, text

quick_review = partial(review, effort=Effort(work=30))


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    monkeypatch.setattr(reviewer, "review", quick_review)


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
    reviews = ((number, quick_review(Record.of(played(seed_of(table_id, number))))) for number in range(1, 31))
    number, moment = next((number, found.moments[0]) for number, found in reviews if found.moments)
    history = (await server.command(server.host, "history")).response
    page = (await server.forge(server.host, history, f"29:review:{table_id}.{number}:open")).response
    declarer = played(seed_of(table_id, number)).declarer
    better, worse = (abs((moment.seat - declarer) % 2 - made) for made in (moment.before, moment.after))
    said = (
        f"From {server.people[moment.seat].name}'s seat: {better:.0%} with **{move_name(moment.better)}**, "
        f"{worse:.0%} with **{move_name(moment.played)}**"
    )
    assert said in text(page)
    await server.pick(server.host, page, "jump", str(moment.index))
    assert said in text(page)
    assert actions(page) == ["previous", "next", "summary"]
    assert check_requests(server.env.http_requests)
