import re

import pytest

from bot.engine import PRESETS, STANDARD
from bot.engine.rules import SWITCHES
from bot.features.play.rematch import RECENT_SECONDS
from bot.ui.words.house_rules import TOPICS
from tests.openapi import check_requests
from tests.simulation import answer, components, described, id_of, text


async def test_everyone_sees_what_differs_before_joining(server):
    await server.command(server.host, "start", preset="bangladesh")
    lobby = text(server.table())
    assert lobby.count("•") == len(PRESETS["bangladesh"].house_rules())
    assert "Two players bid at a time" in lobby


async def test_the_host_changes_a_switch_the_length_the_level_and_the_rating(server):
    await server.lobby(switches={"min_bid": 17}, goal=3, level="easy", rated=False)
    lobby = text(server.table())
    for part in ("House rules", "Bids run from 17", "Match to ±3", "Easy computers", "Unrated"):
        assert part in lobby
    await server.tap(server.host, "start")
    assert "Unrated" in text(server.table())


async def test_every_switch_is_on_one_short_page_that_stays_open(server):
    def switches_shown():
        ids = [menu["custom_id"] for menu in components(panel, 3)]
        return [each.rpartition(":rule ")[2] for each in ids if ":rule " in each]

    await server.command(server.host, "start")
    panel, found = (await server.tap(server.host, "options")).response, []
    assert switches_shown() == []
    for first, *_ in TOPICS.values():
        await server.pick(server.host, panel, "switch", first)
        assert len(switches_shown()) <= 5
        found += switches_shown()
    assert sorted(found) == sorted(SWITCHES)
    await server.forge(server.host, panel, id_of(panel, "switch"), "routs")  # as a panel of one long menu sent it
    await server.pick(server.host, panel, "rule routs", "both")
    assert (server.state.options.rules.routs, switches_shown()) == ("both", ["stakes", "scoring", "routs"])
    await server.tap(server.host, "first page", panel)
    assert (switches_shown(), "House rules" in text(panel), bool(id_of(panel, "goal"))) == ([], True, True)
    assert check_requests(server.env.http_requests)


async def test_a_wrong_switch_or_value_is_refused_with_those_allowed(server):
    await server.command(server.host, "start")
    panel = (await server.tap(server.host, "options")).response
    prefix = id_of(panel, "preset").removesuffix("preset")
    for action, value, allowed in [
        ("preset", "kerala", "`bangladesh`"),
        ("rule min_bid", "13", "`16`, `15`, `17`"),
        ("rule jokers", "true", "`void_deals`"),
        ("goal", "9", "`6`, `3`, `1`"),
        ("level", "peeker", "`expert`"),
    ]:
        assert allowed in answer(await server.forge(server.host, panel, prefix + action, value))
    assert "Only the host" in answer(await server.forge(server.bystander, panel, prefix + "goal", "3"))
    assert (server.state.options.rules, server.state.options.goal) == (STANDARD, 6)


async def test_only_a_manager_configures_the_server(server):
    manager = server.member("manager", manage_guild=True)
    panel = (await server.command(manager, "config")).response
    assert "Manage Server" in answer(await server.command(server.host, "config", clock=30))
    assert "Manage Server" in answer(await server.forge(server.host, panel, id_of(panel, "clock"), "30"))
    assert server.sql("SELECT config FROM servers WHERE config LIKE '%\"clock\":30%'") == []


async def test_a_servers_house_rules_have_their_own_pages_and_are_named_on_the_first(server):
    manager = server.member("manager", manage_guild=True)
    panel = (await server.command(manager, "config")).response
    await server.pick(manager, panel, "switch", "min_bid")
    await server.pick(manager, panel, "rule min_bid", "17")
    await server.tap(manager, "first page", panel)
    assert "Lowest bid: 17" in text(panel)
    assert "Manage Server" in answer(await server.forge(server.host, panel, "29:config::first page"))


async def test_a_table_takes_the_servers_settings_and_then_keeps_them(server):
    manager = server.member("manager", manage_guild=True)
    panel = (await server.command(manager, "config", preset="classic", clock=86400)).response
    await server.pick(manager, panel, "show_points", "false")
    await server.pick(manager, panel, "pace", "2.0")
    await server.restart()
    await server.start()
    await server.command(manager, "config", preset="bangladesh", clock=30)
    await server.play(until=lambda state: len(state.deal.tricks) > 1)
    options = server.state.options
    assert (options.rules, options.clock, options.pace) == (PRESETS["classic"], 86400, 2.0)
    assert "points:" not in described(server.table()) + text(server.hand(server.host))
    assert "Bids run from 15" in answer(await server.command(server.bystander, "rules"))
    await server.finish()
    assert "Points taken:" in described(server.table())
    await server.env.advance_time(RECENT_SECONDS + 1)
    assert "Rules: Bangladesh" in answer(await server.command(server.bystander, "rules"))


async def test_tables_open_only_in_the_chosen_channels(server):
    manager, games = server.member("manager", manage_guild=True), server.guild.create_text_channel("games")
    panel = (await server.command(manager, "config")).response
    await server.pick(manager, panel, "channels", games)
    assert f"only in <#{games.id}>" in answer(await server.command(server.host, "start"))
    await server.pick(manager, panel, "channels")
    await server.command(server.host, "start")
    assert server.state is not None
    assert check_requests(server.env.http_requests)


async def test_help_lists_every_command(server):
    listed = answer(await server.command(server.host, "help"))
    registered = {f"/29 {command.name}" for command in server.env.bot.tree.get_command("29").commands}
    assert set(re.findall("`(.+?)`", listed)) == registered | {"/29config", "/29event", "/29mod"}


@pytest.mark.parametrize(
    ("permission", "shown"),
    [("manage_guild", "29config"), ("manage_events", "29event"), ("manage_messages", "29mod"), ("speak", "29")],
)
async def test_discord_shows_a_staff_command_only_to_those_with_its_permission(server, permission, shown):
    offered = server.member("staff", **{permission: True}).available_commands(server.channel)
    assert {each.split()[0] for each in offered} == {"29", shown}


async def test_the_options_make_way_for_the_hand(server):
    await server.command(server.host, "start")
    panel = (await server.tap(server.host, "options")).response
    await server.tap(server.host, "start", panel)
    assert [each.id for each in server.messages(server.host)] == [server.table().id, server.hand(server.host).id]


async def test_the_channel_picker_offers_every_kind_and_a_category_stands_for_its_channels(server):
    manager, games = server.member("manager", manage_guild=True), server.guild.create_category("games")
    panel = (await server.command(manager, "config")).response
    assert [picker.get("channel_types") or None for picker in components(panel, 8)] == [None]
    await server.pick(manager, panel, "channels", games)
    assert "only in" in answer(await server.command(server.host, "start"))
    server.channel = server.guild.create_text_channel("more", category=games)
    await server.env.settle()
    await server.command(server.host, "start")
    assert server.state is not None


async def test_the_contest_preset_is_offered_only_among_the_house_rules(server):
    await server.command(server.host, "start")
    panel = (await server.tap(server.host, "options")).response
    assert "contest" not in str(panel.components)
    await server.pick(server.host, panel, "switch", "last_trick_point")
    await server.pick(server.host, panel, "preset", "contest")
    assert server.state.options.rules == PRESETS["contest"]
