"""The welcome, the panel, Practice and remembered options, through the real bot."""

import json
from dataclasses import replace

import discord
import pytest

from bot.ai import Level
from bot.engine import STANDARD
from bot.tables import clock
from bot.tables.values import Stage
from tests.past_deals import saved_file
from tests.simulation import GALLERY, actions, answer, components, modest, moves, text

DAY = 24 * 60 * 60
WAYS_TO_PLAY = {"friends", "practice", "daily", "learn", "leaderboard"}


@pytest.fixture
def short_sleep(monkeypatch):
    """Simulating a fortnight of the bot's chores would take minutes."""
    monkeypatch.setattr(clock, "SLEEP_SECONDS", 300)


def tables(server):
    return [live.table for live in server.env.bot.services.tables]


def public(server):
    return [each for each in server.messages() if not each.ephemeral]


async def practise(server, member=None):
    return (await server.from_panel(member or server.host, "practice")).response


async def choose_practice(server, **picks):
    page = (await server.from_panel(server.host, "options")).response
    for action, value in picks.items():
        await server.pick(server.host, page, action, str(value).lower())
    return page


async def test_a_new_server_is_greeted_once_where_the_bot_may_write_and_one_tap_deals(server):
    server.guild = server.env.create_guild("New")
    closed = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    server.guild.create_text_channel("rules", overwrites=closed)
    server.channel, member = server.guild.create_text_channel("general"), server.member("farid")
    await server.env.settle()
    (welcome,) = server.messages()
    await server.restart()
    assert set(actions(welcome)) >= WAYS_TO_PLAY
    hand = (await server.tap(member, "practice", welcome)).response
    assert (hand.ephemeral, bool(moves(hand)), len(components(hand, GALLERY))) == (True, True, 1)
    assert [each.id for each in public(server)] == [welcome.id]


async def test_a_server_that_added_the_bot_while_it_was_off_is_greeted_at_its_start(server):
    await server.env.bot.close()
    server.guild = server.env.create_guild("New")
    server.channel = server.guild.create_text_channel("general")
    await server.restart()
    assert "Thank you for adding me" in text(server.table())


async def test_only_a_manager_posts_the_panel_and_it_outlives_a_restart(server):
    own = (await server.command(server.host, "play")).response
    assert "post" not in actions(own)
    assert "Manage Server" in answer(await server.forge(server.host, own, "29:panel::post"))
    await server.from_panel(server.member("manager", manage_guild=True), "post")
    await server.restart()
    (panel,) = public(server)
    for action, shown in (("daily", "four deals"), ("learn", "Lesson 1"), ("games", "no open table")):
        assert shown in answer(await server.tap(server.host, action, panel))
    assert (await server.tap(server.host, "leaderboard", panel)).response.ephemeral
    await server.tap(server.host, "friends", panel)
    assert (server.state.stage, set(actions(panel)) >= WAYS_TO_PLAY) == (Stage.LOBBY, True)


async def test_practice_is_private_unrated_has_hints_and_takes_no_channel(server):
    await server.start(people=2)
    shown = await practise(server, server.bystander)
    assert ("ask" in actions(shown), "<t:" in text(shown), "Unrated" in text(shown)) == (True, False, True)
    assert len(public(server)) == 1


async def test_practice_waits_for_days_and_goes_on_from_another_server(server):
    await practise(server)
    (before,) = tables(server)
    await server.env.advance_time(clock.IDLE_SECONDS + 1)
    await server.restart(down=3 * DAY)
    other = server.env.create_guild("Other")
    await server.env.settle()
    server.channel, server.host = other.create_text_channel("cards"), other.add_member(server.host.user)
    panel = (await server.command(server.host, "play")).response
    assert actions(panel)[0] == "hand"
    await server.tap(server.host, "practice", panel)
    assert [(each.id, each.moment) for each in tables(server)] == [(before.id, before.moment)]
    await server.tap(server.host, modest(moves(panel)), panel)
    assert tables(server)[0].moment > before.moment


async def test_a_practice_match_is_played_to_its_end_in_one_message(server):
    page = await choose_practice(server, goal=1)
    await server.tap(server.host, "start", page)
    while tables(server):
        await server.tap(server.host, modest(moves(page)), page)
    assert [each.id for each in server.messages(server.host)] == [page.id]
    assert "win the match" in text(page)
    await server.tap(server.host, "rematch", page)
    assert tables(server)[0].options.goal == 1


async def test_one_switch_makes_it_rated_and_that_match_must_be_settled_first(server, short_sleep):
    shown = await practise(server)
    page = (await server.tap(server.host, "options", shown)).response
    assert "takes the place" in text(page)
    await server.pick(server.host, page, "rated", "true")
    await server.tap(server.host, "start", page)
    (rated,) = tables(server)
    assert (rated.options.rated, "ask" in actions(page)) == (True, False)

    assert "finish or give up" in answer(await server.tap(server.host, "start", await choose_practice(server)))
    await server.lobby()
    assert "finish or give up" in answer(await server.tap(server.host, "start", server.table()))
    await server.tap(server.host, "leave", server.table())
    await server.env.advance_time(clock.IDLE_SECONDS + 3 * clock.SLEEP_SECONDS)
    await practise(server)
    assert [each.id for each in tables(server)] == [rated.id]
    await server.quit(server.host)
    assert server.sql("SELECT won FROM match_players JOIN matches USING (table_id) WHERE rated = 1") == [(0,)]
    await practise(server)
    assert [each.options.rated for each in tables(server)] == [True]


async def test_the_lesson_ends_in_an_unrated_game_whatever_else_is_going_on(server):
    await server.tap(server.host, "start", await choose_practice(server, rated=True, preset="bangladesh"))
    await server.command(server.people[1], "start")
    lesson = (await server.command(server.host, "learn")).response
    await server.forge(server.host, lesson, "29:lesson:99:previous")
    await server.tap(server.host, "practice", lesson)
    first = tables(server)[-1].options
    assert (first.rated, first.rules, bool(moves(lesson)), server.state.is_solo) == (False, STANDARD, True, True)


async def test_a_table_with_one_person_has_no_clock_and_frees_its_channel_when_idle(server):
    await server.start()
    before, table = server.state, server.table()
    assert "<t:" not in text(table)
    await server.env.advance_time(clock.IDLE_SECONDS - 5)
    assert (server.state.moment, server.pings()) == (before.moment, [])
    await server.env.advance_time(10)
    assert (server.state, "this channel is free" in text(table)) == (None, True)
    await server.restart()
    await server.command(server.people[1], "start")
    hand = (await server.tap(server.host, "hand", table)).response
    assert (tables(server)[0].moment, bool(moves(hand)), len(components(hand, GALLERY))) == (before.moment, True, 1)


@pytest.mark.parametrize("bot_settings", [{"max_tables_per_server": 1}])
async def test_a_match_that_waits_uses_up_no_table_and_an_unrated_one_closes_in_the_end(server, short_sleep):
    await practise(server)
    await server.env.advance_time(clock.IDLE_SECONDS + 1)
    assert moves(await practise(server, server.bystander))
    await server.env.advance_time(clock.IDLE_SECONDS + clock.SLEEP_SECONDS + 1)
    assert tables(server) == []


async def test_a_hosts_options_are_remembered_and_the_rest_follows_the_server(server):
    await server.start(preset="classic", level="easy", rated=False)
    chosen = server.state.options
    await server.quit(server.host)
    await server.command(server.member("manager", manage_guild=True), "config", clock=60)
    await server.restart()
    await server.from_panel(server.host, "friends")
    assert server.state.options == replace(chosen, clock=60)
    await server.quit(server.host)
    await server.command(server.people[1], "start")
    assert (server.state.options.rules, server.state.options.level) == (STANDARD, Level.EXPERT)


async def test_remembered_options_are_exported_and_erased(server):
    await choose_practice(server, level="easy")
    privacy = (await server.privacy(server.host)).response
    assert "options that you last chose" in text(privacy)
    (kept,) = json.loads(saved_file(server, (await server.tap(server.host, "export", privacy)).response))[
        "last_options"
    ]
    assert json.loads(kept["chosen"]) == {"level": "easy"}
    await server.forge(server.host, privacy, f"29:privacy:{server.host.id}:erase")
    assert server.sql("SELECT count(*) FROM last_options") == [(0,)]


async def test_taking_a_seat_from_a_private_offer_changes_it_and_it_becomes_the_hand(server):
    await server.lobby()
    offer = (await server.command(server.bystander, "start")).response
    await server.tap(server.bystander, "join", offer)
    assert "not dealt yet" in text(offer)
    await server.tap(server.host, "start")
    assert server.hand(server.bystander).id == offer.id


async def test_players_see_twelve_commands(server):
    assert {each.removeprefix("29 ") for each in server.host.available_commands(server.channel)} == {
        "start", "play", "hand", "leave", "learn", "rules",
        "daily", "leaderboard", "stats", "history", "settings", "help",
    }  # fmt: skip


async def test_the_rules_open_with_five_lines_of_this_tables_and_the_rest_is_a_tap_away(server):
    await server.lobby(preset="classic")
    rules = (await server.menu(server.bystander, "rules")).response
    assert (text(rules).count("\n- "), "from 15" in text(rules), "clockwise" in text(rules)) == (5, True, False)
    await server.tap(server.bystander, "all", rules)
    assert ("from 15" in text(rules), "clockwise" in text(rules)) == (True, True)


async def test_the_last_player_of_a_rated_match_cannot_put_off_a_leavers_loss_for_ever(server, short_sleep):
    await server.start(people=2)
    await server.quit(server.people[1])
    await server.env.advance_time(clock.IDLE_SECONDS + clock.SLEEP_SECONDS + 5)
    assert server.sql("SELECT won FROM match_players WHERE user_id = ?", server.people[1].id) == [(0,)]
