"""Play now, through the real bot."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.features.pool import strangers, terms
from bot.features.privacy.export import as_file, gather
from bot.tables.displays import STRANGERS
from tests.faults.rig import together
from tests.pool.seeking import Seeker, abroad, at_home, four_strangers, play_out, tables
from tests.results import opened
from tests.simulation import GALLERY, actions, answer, components, id_of, text


async def all_look(seekers):
    for each in seekers:
        await each.look()
    return seekers


async def walk_out(seeker):
    asked = (await seeker.server.command(seeker.member, "leave")).response
    if "confirm" in actions(asked):
        await seeker.tap("confirm", asked)


async def test_the_rules_are_asked_once_and_four_who_tap_together_are_dealt_in(server):
    asha, *others = seekers = at_home(server, 4)
    assert "any" in actions((await asha.tap("now", await asha.panel())).response)
    await asha.look()
    await asha.tap("cancel")
    assert "no longer looking" in text(asha.message)
    assert "1 person is waiting" in text((await asha.tap("now")).response)
    await others[0].look()
    await server.env.advance_time(4)
    assert "2 people are waiting" in text(asha.message)
    await all_look(others[1:])
    (table,) = tables(server)
    assert (table.scope, table.options.deals, table.options.clock, table.options.rated) == (
        server.guild.id,
        4,
        30,
        True,
    )
    assert all(components(each.message, GALLERY) for each in seekers)
    assert server.messages() == [], "it takes no channel"
    assert server.sql("SELECT count(*) FROM pool") == [(0,)]
    assert components((await asha.look()).response, GALLERY), "Play now leads back to the match"


async def test_whoever_has_waited_confirms_and_one_who_is_away_loses_only_their_place(server):
    asha, bilal, chitra, dev, esha = at_home(server, 5)
    await all_look([asha, bilal])
    await server.env.advance_time(terms.MOMENT_SECONDS + 1)
    await all_look([chitra, dev])
    assert "2 of 4 are ready" in text(asha.message)
    await asha.tap("ready")
    await server.env.advance_time(terms.CONFIRM_SECONDS + 1)
    assert (tables(server), "no longer looking" in text(bilal.message)) == ([], True)
    assert "3 people are waiting" in text(asha.message)
    await esha.look()
    for each in (asha, chitra, dev):
        await each.tap("ready")
    assert {each.id for each in tables(server)[0].people} == {asha.id, chitra.id, dev.id, esha.id}


async def test_after_a_minute_computers_are_offered_and_another_may_go_on_waiting(server):
    asha, bilal, chitra = await all_look(at_home(server, 3))
    assert "computers" not in actions(asha.message)
    await server.env.advance_time(terms.OFFER_SECONDS + 1)
    await asha.tap("computers")
    assert "1 computer fills the table" in text(bilal.message)
    await bilal.tap("ready")
    await chitra.tap("wait")
    (table,) = tables(server)
    assert {each.id for each in table.people if each} == {asha.id, bilal.id}
    assert "Looking for players" in text(chitra.message)
    await chitra.tap("computers")
    assert (tables(server)[1].options.rated, bool(components(chitra.message, GALLERY))) == (False, True)


async def test_a_place_lapses_after_a_quarter_of_an_hour(server):
    await all_look(at_home(server, 1))
    await server.env.advance_time(terms.PLACE_SECONDS - 5)
    assert server.sql("SELECT count(*) FROM pool") == [(1,)]
    await server.env.advance_time(10)
    assert server.sql("SELECT count(*) FROM pool") == [(0,)]


async def test_a_friend_who_accepts_is_the_partner_and_nobody_else_can_accept(server):
    asha, bilal, chitra, dev = at_home(server, 4)
    await server.pick(asha.member, (await asha.tap("pair", await asha.panel())).response, "partner", dev.member)
    (invitation,) = server.pings()
    assert "for someone else" in answer(await bilal.tap("accept", invitation))
    await all_look([bilal, chitra])
    assert tables(server) == []
    await dev.tap("accept", invitation)
    (table,) = tables(server)
    assert abs(table.seat_of(asha.id) - table.seat_of(dev.id)) == 2


@pytest.mark.both_databases
async def test_the_pool_and_its_matches_survive_a_restart(server):
    seekers = at_home(server, 4)
    await all_look(seekers[:3])
    await server.restart(down=60)
    await seekers[3].look()
    for each in seekers[:3]:
        await each.tap("wait")
        await each.tap("ready")
    await server.restart(down=60)
    assert len(tables(server)) == 1
    for each in seekers:
        assert components((await server.command(each.member, "hand")).response, GALLERY)


async def test_a_double_tap_or_a_cancel_at_the_instant_of_matching_strands_nobody(server):
    asha, bilal, chitra, dev = at_home(server, 4)
    await dev.look()
    await dev.tap("cancel")
    await all_look([asha, bilal, chitra])
    enter = (dev.member, dev.message, id_of(dev.message, "now"))
    await together(server, (asha.member, asha.message, id_of(asha.message, "cancel")), enter, enter)
    waiting = [user_id for (user_id,) in server.sql("SELECT user_id FROM pool")]
    seated = [person.id for table in tables(server) for person in table.people]
    assert sorted(waiting + seated) in ([bilal.id, chitra.id, dev.id], [asha.id, bilal.id, chitra.id, dev.id])


async def test_tapping_in_two_servers_keeps_one_place(server):
    (asha,) = await all_look(at_home(server, 1))
    other = await abroad(server, "farid")
    await Seeker(other.server, other.server.guild.add_member(asha.member.user)).look()
    assert server.sql("SELECT user_id, guild_id FROM pool") == [(asha.id, other.server.guild.id)]


async def test_strangers_need_both_a_managers_leave_and_their_own_consent(server):
    seekers = await all_look(
        [await abroad(server, name, strangers=name != "ila") for name in ("farid", "gita", "hasan", "ila")]
    )
    ila = seekers[3]
    assert "strangers" not in actions(ila.message)
    for each in seekers[:3]:
        await each.agree()
    assert "1 person is waiting" in text(ila.message)
    boss = ila.server.member("boss", manage_guild=True)
    await ila.server.tap(boss, "strangers true", (await ila.server.command(boss, "config")).response)
    await ila.tap("wait")
    assert tables(server) == []
    await ila.agree()
    assert [table.scope for table in tables(server)] == [STRANGERS]


@pytest.mark.both_databases
async def test_a_match_among_strangers_counts_only_for_everyone_and_is_its_players_own(server):
    farid, gita, *_ = seekers = await four_strangers(server)
    server.env.backend.remove_guild(gita.server.guild.id)
    await server.env.settle()
    seekers[1] = gita = Seeker(server, server.guild.add_member(gita.member.user))
    await server.command(gita.member, "hand")
    await play_out(server, seekers)
    assert server.sql("SELECT guild_id, rated, ended_early FROM matches") == [(STRANGERS, 1, 0)]
    home, moderator = farid.server, farid.server.member("mod", manage_guild=True)
    assert "Nobody is here" in answer(await home.command(farid.member, "leaderboard"))
    board = answer(await home.command(moderator, "leaderboard", by="everyone"))
    aliases = [name for (name,) in server.sql("SELECT name FROM people WHERE guild_id = ?", STRANGERS)]
    assert [name in board for name in aliases] == [True] * 4
    assert "farid" not in board
    assert aliases[0] in answer(await home.command(farid.member, "history"))
    assert aliases[0] not in answer(await home.command(moderator, "history", player=farid.member))
    page = (await home.command(moderator, "history")).response
    assert "no such finished deal" in answer(await home.forge(moderator, page, "29:verify:1.1:open"))
    assert "no such" not in answer(await home.forge(farid.member, farid.message, "29:verify:1.1:open"))
    with opened(server.path) as db:
        exported = as_file(gather(db, farid.id, 0))[1].decode()
    assert len(json.loads(exported)["seated_by_play_now"]) == 1
    theirs = [each for other in seekers[1:] for each in (other.id, other.server.guild.id, other.server.channel.id)]
    assert [each for each in theirs if str(each) in exported] == []


async def test_a_blocked_player_is_never_met_again_even_after_erasing_and_is_not_told(server):
    asha, bilal, *_ = seekers = await all_look(at_home(server, 4))
    menu = (await asha.tap("block", (await asha.tap("menu")).response)).response
    before = len(server.messages(bilal.member))
    await server.pick(asha.member, menu, "seat", str(tables(server)[0].seat_of(bilal.id)))
    assert len(server.messages(bilal.member)) == before
    for each in seekers:
        await walk_out(each)
    asked = await bilal.tap("ask", (await server.privacy(bilal.member)).response)
    await bilal.tap("erase", asked.response)
    await all_look(seekers)
    assert tables(server) == []
    await asha.tap("unblock", (await asha.tap("choices")).response)
    assert len(tables(server)) == 1


async def test_one_who_keeps_abandoning_matches_waits_longer(server):
    seekers = at_home(server, 4)
    for _ in range(2):
        for each in await all_look(seekers):
            await walk_out(each)
    assert "left several matches" in answer(await seekers[0].look())
    await server.env.advance_time(strangers.FIRST_WAIT_SECONDS + 1)
    assert "Looking for players" in answer(await seekers[0].look())


@pytest.mark.sqlite_only
async def test_the_host_bars_an_account_while_the_bot_runs(server, monkeypatch, own_log):
    (asha,) = at_home(server, 1)
    monkeypatch.setenv("DATABASE_PATH", str(server.path))
    assert "Nobody is known as" in CliRunner().invoke(app, ["bar", "Sly Kite 11"]).output
    assert CliRunner().invoke(app, ["bar", f"<@{asha.id}>"]).exit_code == 0
    assert "barred" in answer(await asha.look())
    assert CliRunner().invoke(app, ["bar", str(asha.id), "--lift"]).exit_code == 0
    assert "Looking for players" in answer(await asha.look())


async def test_those_who_asked_are_told_once_an_hour_that_someone_is_looking(server):
    asha, bilal, chitra = at_home(server, 3)
    await server.choose(bilal.member, calls=True)
    await all_look([asha, chitra])
    (call,) = server.pings()
    assert call.content.endswith(f"<@{bilal.id}>")
    await bilal.tap("any", (await bilal.tap("now", call)).response)
    assert "3 people are waiting" in text(bilal.message)


async def test_the_panel_shows_who_is_looking_and_seats_you_at_a_lobby_that_you_can_see(server):
    _asha, bilal, chitra = at_home(server, 3)
    await server.lobby()
    table_id, lobby_channel = server.state.id, server.channel
    await bilal.look()
    server.channel = server.guild.create_text_channel("general")
    panel = await chitra.panel()
    assert "Looking for players: bilal" in text(panel)
    stranger = await abroad(server, "farid")
    assert "sit" not in actions(theirs := await stranger.panel())
    assert "is over" in answer(await stranger.server.forge(stranger.member, theirs, id_of(panel, "sit")))
    await chitra.tap("sit", panel)
    server.channel = lobby_channel
    assert (server.state.id, server.state.seat_of(chitra.id)) == (table_id, 1)
