"""`/29mod`."""

import re

import pytest

from tests.faults.rig import LEAD, at, deny, move_to_thread
from tests.results import as_person, finished, opened
from tests.simulation import answer, text

pytestmark = pytest.mark.usefixtures("network")
TOTALS = {
    "ratings": "user_id, round(mu * 1000), round(sigma * 1000), matches",
    "rating_changes": "user_id, nth, old_rating, new_rating",
    "standings": "user_id, span_id, wins, losses, gain",
    "partnerships": "user_id, span_id, partner_id, wins, losses",
    "careers": "user_id, wins, losses, streak, best_streak, defended, broken, pairs",
    "contracts WHERE declared > 0": "user_id, bid, declared, made",
}


@pytest.fixture
def moderator(server):
    return server.member("mod", manage_messages=True)


def totals(server):
    return {table: sorted(server.sql(f"SELECT {columns} FROM {table}")) for table, columns in TOTALS.items()}


def add_matches(server, count=1):
    with opened(server.path) as db:
        for _ in range(count):
            finished(db, *map(as_person, server.people[:4]), guild_id=server.guild.id)


async def confirmed(server, moderator, name, **options):
    question = (await server.command(moderator, f"mod {name}", reason="@everyone **spam**", **options)).response
    if name == "annul":
        await server.pick(moderator, question, "match", str(server.sql("SELECT max(table_id) FROM deals")[0][0]))
    return await server.tap(moderator, "confirm", question)


async def test_an_action_needs_a_moderator_and_their_confirmation_and_is_recorded(server, moderator):
    asha, bilal = await at(server, LEAD, people=2)
    assert "Manage Messages" in answer(await server.command(bilal, "mod remove", player=asha, reason="x"))
    assert "not at a table" in answer(await server.command(moderator, "mod remove", player=moderator, reason="x"))
    question = (await server.command(moderator, "mod remove", player=asha, reason="@everyone **spam**")).response
    button = next(each["custom_id"] for each in question.components[-1]["components"])
    assert "Manage Messages" in answer(await server.forge(bilal, server.table(), button))
    assert server.state.seat_of(asha.id) == 0
    await server.restart()
    await server.tap(moderator, "confirm", question)
    assert f"<@{asha.id}>, a moderator has removed you" in server.pings()[-1].content
    assert "done already" in answer(await server.forge(moderator, server.table(), button))
    assert "turned you away" in answer(await server.tap(asha, "join"))
    await server.finish()
    assert "asha left, at no cost" in text(server.table())
    log = answer(await server.command(moderator, "mod log"))
    assert f"<@{moderator.id}> removed <@{asha.id}> from table 1 · Reason: \\@\u200beveryone \\*\\*spam" in log
    await server.forge(moderator, server.table(), f"29:privacy:{moderator.id}:erase")
    assert "? removed" in answer(await server.command(moderator, "mod log"))


async def test_a_table_is_ended_with_no_result(server, moderator):
    await at(server, "28, pass, pass, pass, trump 9S", people=2)
    await confirmed(server, moderator, "end")
    assert (server.state, server.sql("SELECT count(*) FROM matches")) == (None, [(0,)])


async def test_annulling_takes_back_exactly_what_a_match_did(server, moderator):
    await deny(server, "attach_files")
    add_matches(server, 2)
    before = totals(server)
    await at(server, "28, pass, pass, pass, trump 9S")
    await server.play()
    played = totals(server)
    assert all(played[table] != before[table] for table in TOTALS)
    await confirmed(server, moderator, "annul")
    after = totals(server)
    for (*_, mu, sigma, matches), old in zip(after.pop("ratings"), before.pop("ratings"), strict=True):
        assert (abs(mu - old[1]) <= 1000, sigma, matches) == (True, *old[2:]), "to within the rounding of a rating"
    assert after == before
    history = answer(await server.command(server.host, "history"))
    assert ("Annulled" in history, "🏆" in history) == (True, False)
    assert "restored the match" in answer(await confirmed(server, moderator, "annul"))
    assert totals(server) == played
    assert "🏆" in answer(await server.command(server.host, "history"))


async def test_restoring_a_match_does_not_undo_a_reset(server, moderator):
    await at(server, "28, pass, pass, pass, trump 9S")
    await server.finish()
    await confirmed(server, moderator, "annul")
    await confirmed(server, moderator, "reset", player=server.host)
    await confirmed(server, moderator, "annul")
    assert {user_id for user_id, *_ in totals(server)["ratings"]} == {each.id for each in server.people[1:4]}


async def test_no_permission_lets_a_player_annul_their_match_or_reset_their_rating(server):
    server.host = server.people[0] = asha = server.member("asha", administrator=True)
    await server.start()
    await server.quit(asha)
    question = (await server.command(asha, "mod annul", reason="I lost")).response
    assert "another moderator" in answer(await server.pick(asha, question, "match", "1"))
    assert "no result to annul" in answer(await server.forge(asha, question, "29:mod:1.1:confirm"))
    assert "another moderator" in answer(await server.command(asha, "mod reset", player=asha, reason="I lost"))
    assert server.sql("SELECT won FROM match_players") == [(0,)]


async def test_matches_are_listed_by_the_times_that_they_show_and_say_if_they_were_rated(server, moderator):
    await deny(server, "attach_files")
    first, (asha, bilal) = server.channel, server.people[:2]
    await server.start(goal=6)
    await move_to_thread(server)
    server.host = bilal
    for _ in range(5):
        await server.start(goal=6)
        await server.quit(bilal)
        await server.env.advance_time(10)
    await server.start(goal=6, rated=False)
    await server.quit(bilal)
    await server.env.advance_time(10)
    server.channel = first
    await server.quit(asha)
    listed = (await server.command(moderator, "mod annul", reason="x")).response
    everyones = (await server.tap(asha, "all", (await server.command(asha, "history")).response)).response
    for shown, rated in ((listed, ["Rated"] * 5), (everyones, ["Rated", "Unrated", "Rated", "Rated", "Rated"])):
        times, kinds = zip(*re.findall(r"<t:(\d+):f> · (\w+)", text(shown)), strict=True)
        assert (list(times), list(kinds)) == (sorted(set(times), reverse=True), rated)
        assert text(shown).index("asha") < text(shown).index("bilal")
    assert "**#6**" in answer(await server.tap(moderator, "matches", listed))


async def test_a_table_whose_thread_is_gone_is_reached_through_one_of_its_players(server, moderator):
    parent = server.channel
    await move_to_thread(server)
    await at(server, LEAD, people=2)
    server.env.backend.delete_channel(server.channel.id)
    server.channel = parent
    await confirmed(server, moderator, "end", player=server.host)
    assert (list(server.env.bot.services.tables), server.sql("SELECT * FROM matches")) == ([], [])


async def test_annulling_an_earlier_match_leaves_the_later_ones_their_own_changes(server, moderator):
    await at(server, "28, pass, pass, pass, trump 9S")
    await server.finish()
    add_matches(server, 2)
    gains = f"SELECT nth, new_rating - old_rating FROM rating_changes WHERE user_id = {server.host.id} ORDER BY nth"
    _first, (_, second), (_, third) = server.sql(gains)
    await confirmed(server, moderator, "annul")
    assert server.sql(gains) == [(1, second), (2, third)]
    stats = answer(await server.command(server.host, "stats"))
    assert (f"**{1000 + second + third}?**" in stats, "Won 2, lost 0" in stats) == (True, True)


async def test_a_member_is_reset_or_taken_off_the_boards_and_put_back(server, moderator):
    asha, bilal, chitra, _dev = server.people[:4]
    add_matches(server, 10)  # enough for a medal

    async def board(by="rating"):
        return answer(await server.command(moderator, "leaderboard", by=by))

    whole = await board()
    await confirmed(server, moderator, "hide", player=asha)
    assert "asha" not in await board() + await board("wins") + await board("partnership")
    assert ("🥇 chitra" in await board(), "`1` bilal & dev" in await board("partnership")) == (True, True)
    await confirmed(server, moderator, "unhide", player=asha)
    assert await board() == whole
    await confirmed(server, moderator, "reset", player=chitra)
    assert "No rated match this season" in answer(await server.command(chitra, "stats"))
    assert ("chitra" in await board(), bilal.name in await board()) == (False, True)


async def test_a_board_has_its_members_present_names_and_drops_those_who_have_left(server, moderator):
    asha, bilal = server.people[:2]
    add_matches(server)
    server.env.backend.remove_member(server.guild.id, asha.id)
    server.env.backend.guilds[server.guild.id].members[bilal.id].nick = "Chitra"
    board = answer(await server.command(moderator, "leaderboard"))
    assert ("asha" in board, "Chitra \\(bilal\\)" in board, "chitra \\(chitra\\)" in board) == (False, True, True)
    await server.command(server.guild.add_member(asha.user), "help")
    assert "asha" in answer(await server.command(moderator, "leaderboard"))
