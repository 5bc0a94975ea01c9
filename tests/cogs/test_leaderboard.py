"""`/29 leaderboard`, `/29 stats` and seasons, through the real bot."""

import re

import pytest

from bot.features.ratings import seasons
from bot.people import Person
from tests.openapi import check_requests
from tests.results import NOW, as_person, finished, opened
from tests.simulation import GALLERY, actions, answer, components, described, id_of, text


@pytest.fixture
def crowd(server):
    """Twenty-four others have won a match, and the host has lost one."""
    with opened(server.path) as db:
        for number in range(24):
            finished(db, as_person(server.member(f"player{number}")), guild_id=server.guild.id)
        finished(db, as_person(server.host), guild_id=server.guild.id, winners=1)


async def test_a_first_match_shows_everywhere_at_once(server):
    assert "Nobody is here yet" in answer(await server.command(server.host, "leaderboard"))
    assert "No finished match" in answer(await server.command(server.host, "stats"))
    await server.start()
    await server.finish()
    rating, change = re.search(r"asha (\d+)\? \(([+−]\d+)\)", text(server.table())).groups()
    assert int(rating) == 1000 + int(change.replace("−", "-"))
    assert f"`1` **asha** 👈 · **{rating}?**" in answer(await server.command(server.host, "leaderboard"))
    assert f"**{change}**" in answer(await server.command(server.host, "leaderboard", period="week"))
    shown = (await server.command(server.bystander, "stats", player=server.host)).response
    assert f"Rating **{rating}?** · Rank 1 of 1" in text(shown)
    assert f"from 1000 to {rating}" in components(shown, GALLERY)[0]["items"][0]["description"]
    assert check_requests(server.env.http_requests)


async def test_pages_turn_and_always_hold_the_readers_row(server, crowd):
    board = (await server.command(server.host, "leaderboard")).response
    assert "⋮\n`25` **asha** 👈" in text(board)
    assert "previous" not in actions(board)
    await server.tap(server.host, "next", board)
    await server.restart()
    await server.tap(server.host, "next", board)
    assert "Page 3 of 3" in text(board)
    assert text(board).count("asha") == 1
    assert "next" not in actions(board)
    await server.tap(server.host, "top", board)
    assert "Page 1 of 3" in text(board)
    assert "not on this leaderboard" in answer(await server.command(server.bystander, "leaderboard", page=99))


async def test_menus_change_one_thing_and_keep_the_other(server, crowd):
    board = (await server.command(server.host, "leaderboard", period="month", page=2)).response
    await server.pick(server.host, board, "board", "wins")
    assert "By wins · This month" in text(board)
    assert "Page 1 of 3" in text(board)
    await server.pick(server.host, board, "period", "week")
    assert "By wins · This week" in text(board)
    await server.tap(server.host, "share", board)
    assert "By wins · This week" in text(server.table())
    assert "👈" not in text(server.table())
    await server.pick(server.host, board, "board", "partnership")
    assert "with a friend" in text(board)


async def test_made_up_taps_are_refused(server, crowd):
    board = (await server.command(server.host, "leaderboard")).response
    for tap in (["9.0.1.1:next"], ["0.0.1.1:board", "best"], ["0.0.1.1:season", "-1"], ["0.0.1.1:period"]):
        result = await server.forge(server.host, board, f"29:leaderboard:{tap[0]}", *tap[1:])
        assert "does not work here" in answer(result)
    assert "no such season" in answer(await server.command(server.host, "leaderboard", season=2))


async def test_the_longest_names_and_many_seasons_fit_and_stay_text(server):
    with opened(server.path) as db:
        for number in range(1, 31):
            seasons.begin_next(db, server.guild.id, number, NOW)
        for number in range(0, 24, 2):
            name = "@everyone " + "*\u0301\u0301\u0301" * 22
            one, other = (Person(server.member(f"x{n}", name).id, name, f"x{n}") for n in (number, number + 1))
            finished(db, one, None, other, guild_id=server.guild.id)
    board = (await server.command(server.host, "leaderboard", by="partnership")).response
    assert text(board).count(" & ") == 10
    assert "@everyone" not in text(board)
    await server.pick(server.host, board, "season", "7")
    await server.pick(server.host, board, "season", "1")
    assert "Season 1 " in text(board)
    assert check_requests(server.env.http_requests)


async def test_only_a_manager_starts_a_season_and_only_once(server, crowd):
    manager = server.member("farah", manage_guild=True)
    assert "Manage Server" in answer(
        await server.forge(server.host, (await server.command(server.host, "help")).response, "29:config::season")
    )
    question = (await server.new_season(manager)).response
    confirm = id_of(question, "confirm")
    await server.tap(manager, "cancel", question)
    own = (await server.command(server.host, "help")).response
    assert "Manage Server" in answer(await server.forge(server.host, own, confirm))
    assert server.sql("SELECT number FROM seasons") == [(1,)]

    server.sql("UPDATE standings SET wins = wins + 5")  # enough for a medal
    question = (await server.new_season(manager)).response
    await server.tap(manager, "confirm", question)
    assert "Season 2 has begun" in text(server.table())
    assert "🥇 player0" in described(server.table())
    assert "already begun" in answer(await server.forge(manager, question, confirm))

    board = (await server.command(server.host, "leaderboard")).response
    assert "Nobody is here yet" in text(board)
    await server.pick(server.host, board, "season", "1")
    assert "`25` **asha**" in text(board)
    assert "No rated match this season" in answer(await server.command(server.host, "stats"))
