"""Practice's ladder, through the real bot."""

import pytest

from bot.ai import Level, choose
from bot.ai.cast import LINEUPS
from bot.features.play import ladder
from tests.openapi import check_requests
from tests.results import as_person, finished, opened, person
from tests.simulation import actions, moves, text


async def open_ladder(server):
    table = (await server.from_panel(server.host, "practice")).response
    return (await server.tap(server.host, "ladder", table)).response


async def test_a_win_on_the_first_rung_brings_the_next_opponents(server):
    page, winners = await open_ladder(server), None
    while winners != 0:
        assert "👉 **Bagha & Kachua**\n🤖 **Bagha** · A tiger" in text(page)
        await server.tap(server.host, "climb", page)
        (live,) = server.env.bot.services.tables.of(server.host.id)
        while not live.table.ending:
            view = live.table.view(0)
            await server.tap(server.host, str(choose(view, Level.NORMAL)) if view.legal else moves(page)[0], page)
        assert (live.table.options.goal, live.table.options.rated) == (3, False)
        winners = live.table.winners
        await server.restart()
        page = (await server.tap(server.host, "ladder", page)).response
    assert "👉 **Easy computers**\n✅ Bagha & Kachua" in text(page)
    await server.tap(server.host, "climb", page)
    (live,) = server.env.bot.services.tables.of(server.host.id)
    assert live.table.options.level is Level.EASY
    assert check_requests(server.env.http_requests)


async def test_the_top_is_an_achievement_until_its_player_erases_their_data(server):
    with opened(server.path) as db:
        for level in LINEUPS:
            finished(db, as_person(server.host), level=level, rated=False, guild_id=server.guild.id)
    page = await open_ladder(server)
    assert ("Top of the ladder" in text(page), actions(page)) == (True, [])
    privacy = (await server.privacy(server.host)).response
    await server.tap(server.host, "ask", privacy)
    await server.tap(server.host, "erase", privacy)
    assert "✅" not in text(await open_ladder(server))


@pytest.mark.parametrize(
    ("partner", "changes", "counts"),
    [
        (None, {"score": (1, -3)}, True),
        (None, {"winners": 1}, False),
        (None, {"score": (1, -1)}, False),
        (None, {"ended_early": True}, False),
        (person(2), {}, False),
    ],
)
async def test_only_a_whole_match_won_alone_counts(server, partner, changes, counts):
    with opened(server.path) as db:
        finished(db, person(1), None, partner, level="bagha_kachua", **changes)
        assert (ladder.load(db, person(1).id).next is Level.EASY) == counts
