"""Whole events, and what may befall them, through the real bot."""

import csv
import io
import json
from collections import Counter, defaultdict

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.features.events.event import EntryStatus, EventStage
from bot.features.events.standings import standings
from tests.events.night import Night
from tests.faults.rig import crash, deny, gateway
from tests.simulation import actions, answer, components, described, id_of, text

pytestmark = pytest.mark.usefixtures("virtual_timers")


def downloaded(server, result):
    (file,) = components(result.response, 13)
    return server.env.backend.cdn.get(file["file"]["url"])


def sheet(server, result):
    data = downloaded(server, result)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def played_deals(server):
    """By round and table: each deal's cards and dealer, and its first side's lead after it."""
    found = defaultdict(dict)
    for round_number, table, *deal in server.sql(
        "SELECT round, event_tables.number, hands, dealer, score_0 - score_1 FROM event_tables "
        "JOIN deals USING (table_id) ORDER BY deals.number"
    ):
        found[round_number].setdefault(table, []).append(tuple(deal))
    return found


async def with_a_no_show_a_latecomer_and_a_restart(night, entrants, **options):
    server, no_show, latecomer = night.server, night.people[0], night.people[entrants]
    await night.start(entrants, rounds=2, **options)
    night.absent = [no_show]
    first = night.tables()
    await night.play(next(each for each in first if each.seat_of(no_show.id) is None))
    assert "next round" in answer(await night.tap(latecomer, "join"))
    await server.restart(down=3600)
    assert len(night.tables()) == len(first) - 1
    await night.play_round()
    assert f"Withdrawn until they tap Join: {no_show.name}" in text(night.message())
    seated = {person.id for table in night.tables() for person in table.people if person}
    assert seated == {each.id for each in night.people[1 : entrants + 1]}
    assert "past halfway" in answer(await night.tap(server.bystander, "join"))
    await night.play_round()
    event = await night.event()
    assert event.stage is EventStage.FINISHED
    assert len(night.threads()) == sum(map(len, event.rounds)) == server.sql("SELECT count(*) FROM tables")[0][0]
    assert server.sql("SELECT status FROM events") == [("closed",)]
    assert server.sql("SELECT count(*) FROM ratings") == [(0,)]
    return event


async def test_a_mixer_of_fourteen(server):
    night = Night(server, 15)
    event = await with_a_no_show_a_latecomer_and_a_restart(night, 14, name="Friday")
    assert [each.name for each in night.threads()[3:5]] == ["Round 1, table 4 · Friday", "Round 2, table 1 · Friday"]
    wins = Counter()
    for round_number, tables in played_deals(server).items():
        for number, deals in tables.items():
            wins.update(event.rounds[round_number - 1][number - 1].seats[deals[-1][2] < 0 :: 2])
    ranked = standings(event)
    assert {line.team: line.tally.points for line in ranked} == {0: 0} | {each: wins[each] for each in range(1, 15)}
    assert ranked[-1].team == 0
    champion = night.people[ranked[0].team]
    assert sum(f"First place: <@{champion.id}>" in each for each in night.said()) == 1
    league = answer(await server.command(champion, "leaderboard", by="league"))
    assert f"**{champion.name}** 👈 · **14** · 1/1" in league
    rows = sheet(server, await server.command(night.organiser, "event export", what="standings"))
    assert (len(rows), rows[0]["player_id"], rows[0]["league_points"]) == (15, f"'{champion.id}", "14")
    assert len(sheet(server, await server.command(night.organiser, "event export", by="league"))) == 14
    matches = sheet(server, await server.command(night.organiser, "event export", what="matches"))
    assert [each["event"] for each in matches] == ["Friday"] * 8


async def test_a_duplicate_swiss_of_nine_pairs(server):
    night = Night(server, 19)
    event = await with_a_no_show_a_latecomer_and_a_restart(night, 18, format="pairs", duplicate=True)
    points = Counter()
    for round_number, tables in played_deals(server).items():
        assert len({tuple(deal[:2] for deal in deals) for deals in tables.values()}) == 1
        for number, ((*_, net),) in tables.items():
            others = [deals[0][2] for other, deals in tables.items() if other != number]
            seats, ours = (
                event.rounds[round_number - 1][number - 1].seats,
                sum((net > o) + (net == o) / 2 for o in others),
            )
            for side, gained in enumerate((ours, len(others) - ours)):
                points.update({event.entrants[each].team: gained for each in seats[side::2] if each is not None})
    assert {line.team: line.tally.points for line in standings(event)} == points
    assert len(points) == 10
    assert played_deals(server)[1][1][0][0] != played_deals(server)[2][1][0][0]
    created = [each.json for each in server.env.http_requests if each.path.endswith("/threads")]
    assert {(each["type"], each["invitable"]) for each in created} == {(12, False)}


async def test_nothing_of_a_duplicate_deal_opens_until_its_round_is_over(server):
    night = Night(server, 8)
    assert "Manage Threads can look in" in text(await night.draft(duplicate=True))
    await night.start(rounds=2, deals=2, duplicate=True)
    first, second = night.tables()
    inside, player = night.at(night.thread_of(first)), next(p for p in night.people if first.seat_of(p.id) == 0)
    assert "no cuts" in answer(await inside.forge(player, inside.table(), f"29:cut:{first.id}:cut", "abc"))
    await night.play(first)
    seeds = [seed for (seed,) in server.sql("SELECT seed FROM deals WHERE table_id = ?", first.id)]
    assert len(seeds) == 2

    async def asked():
        shown = inside.table()
        taps = [f"29:{each}" for each in (f"review:{first.id}.1:open", f"verify:{first.id}.2:open")]
        results = [await inside.forge(player, shown, each) for each in (*taps, f"29:sheet:{first.id}.0:score")]
        results += [
            await inside.forge(player, shown, f"29:past:0.0.{first.id}:deal", "1"),
            await inside.verify(player),
            await inside.command(player, "history"),
            await inside.command(player, "stats"),
            await inside.tap(player, "mine", shown),
        ]
        privacy = (await inside.privacy(player)).response
        own = json.loads(downloaded(server, await inside.tap(player, "export", privacy)))
        listed = sheet(server, await server.command(night.organiser, "event export", what="matches"))
        return [described(each.response) for each in results], own["deals"] + own["matches"] + listed

    sealed, exported = await asked()
    assert [each for each in sealed if "when its round is" in each] == [sealed[n] for n in (0, 1, 3, 4, 7)]
    assert not any(seed in each for seed in seeds for each in sealed)
    assert exported == []
    assert "No finished match here yet" in sealed[6]
    assert server.sql("SELECT * FROM contracts") == server.sql("SELECT * FROM careers") == []
    assert sum("stay hidden" in text(each) for each in inside.messages()) == 1
    assert "›" not in text(night.message())
    await night.play(second)
    await night.wait(601)  # for another export
    opened, exported = await asked()
    assert seeds[1] in opened[1]
    assert "My costliest moves" in opened[7]
    assert all(then != now for then, now in zip(sealed[:6], opened, strict=False))
    assert exported
    assert server.sql("SELECT * FROM contracts") != []


async def test_it_is_shown_back_first_reminds_once_and_starts_by_itself(server):
    night = Night(server, 4)
    assert "Manage Events" in answer(await server.command(server.host, "event create"))
    await server.command(night.organiser, "config", timezone="dhaka")
    draft = await night.draft(name="@everyone **x**", start="in 30 min")
    assert f"<t:{(await night.event()).starts_at:.0f}:F>" in text(draft)
    assert "Asia/Dhaka" in text(draft)
    assert server.messages() == []
    await server.tap(night.organiser, "post", draft)
    assert "@\u200beveryone \\*\\*x\\*\\*" in text(night.message())
    for member in (*night.people, server.host):
        await night.tap(member, "join")
    await night.tap(server.host, "leave")
    assert "Manage Events" in answer(await night.tap(server.host, "start"))
    await night.wait(21 * 60)
    await server.restart()
    await night.wait(9 * 60 + 10)
    (reminder,) = night.said()
    assert [f"<@{each.id}>" in reminder for each in (*night.people, server.host)] == [True] * 4 + [False]
    (table,) = night.tables()
    inside = night.at(night.thread_of(table))
    assert all(f"<@{each.id}>" in text(inside.pings()[0]) for each in night.people)
    assert "keeps its players" in answer(
        await inside.forge(night.people[0], inside.table(), f"29:table:{table.id}:end")
    )
    assert "no hints" in answer(await inside.forge(night.people[0], inside.table(), f"29:hint:{table.id}:ask"))


async def test_a_missing_permission_is_named_at_creation(server):
    night = Night(server, 0)
    await deny(server, "create_private_threads", "attach_files")
    assert "Create Private Threads" in answer(await server.command(night.organiser, "event create", duplicate=True))
    draft = (await server.command(night.organiser, "event create")).response
    assert ("Attach Files" in text(draft), actions(draft)) == (True, ["post", "edit"])


async def test_too_few_cancel_it(server):
    night = Night(server, 3)
    await night.post(start="in 1 hour")
    assert "at least 4" in answer(await night.tap(night.organiser, "start"))
    await night.wait(3700)
    assert "is cancelled" in night.said()[-1]
    await server.tap(night.organiser, "post", (await night.tap(night.organiser, "again")).response)
    shown = (await server.forge(server.host, night.message(), "29:event:2:standings")).response
    assert "cancelled" in answer(await server.pick(server.host, shown, "past", "1"))


async def test_time_without_the_gateway_is_given_back(server):
    night = Night(server, 4)
    await night.start(rounds=1)
    await night.wait(50)
    await gateway(server, "shard_disconnect")
    await night.wait(20 * 60)
    await gateway(server, "shard_resumed")
    await night.wait(20)
    assert [table.overtime for table in night.tables()] == [False]
    await night.play_round()
    assert "Time ran out" not in text(night.at(night.threads()[0].id).table())
    assert "First place" in night.said()[-1]


async def test_joining_in_a_round_holds_and_only_those_who_can_play_are_seated(server):
    night, backend = Night(server, 8), server.env.backend
    back, kicked, silenced, shut_out = night.people[:4]
    await night.start(rounds=2)
    await night.at(night.thread_of(next(t for t in night.tables() if t.seat_of(back.id) is not None))).quit(back)
    assert "next round" in answer(await night.tap(back, "join"))
    backend.remove_member(server.guild.id, kicked.id)
    backend.guilds[server.guild.id].members[silenced.id].timed_out_until = "2099-01-01T00:00:00+00:00"
    backend.set_overwrite(
        server.channel.id, Overwrite(shut_out.id, 1, allow=0, deny=discord.Permissions.view_channel.flag)
    )
    await night.rule(1, "draw")
    await night.rule(2, "draw")
    seated = {person.id for table in night.tables() for person in table.people if person}
    assert seated == {each.id for each in (back, *night.people[4:])}
    assert "last round" in answer(await night.tap(back, "join"))


async def test_the_podium_is_posted_and_its_standings_are_exported_after_the_next_night_is(server):
    night = Night(server, 4)
    await server.command(night.organiser, "config", timezone="India")
    await night.start(rounds=1, start="Fri 8pm", repeat=True, pictures=True)
    winner = night.tables()[0].people[0]
    await night.rule(1, "first")
    (result,) = (each for each in server.messages() if "First place" in text(each))
    assert f"🥇 {winner.name}" in described(result)
    assert (await night.event()).stage is EventStage.ENTERING
    assert len(sheet(server, await server.command(night.organiser, "event export", what="standings"))) == 4


async def test_a_partner_must_accept(server):
    night = Night(server, 5)
    asker, asked, other = night.people[0], night.people[4], night.people[1]
    await night.post(4, format="pairs", rounds=1)
    entry = (await night.tap(asker, "join")).response
    await server.forge(asker, entry, id_of(entry, "partner"), str(asked.id))
    (invitation,) = server.pings()
    assert "someone else" in answer(await server.tap(other, "accept", invitation))
    assert f"Your partner is {asker.name}" in answer(await server.tap(asked, "accept", invitation))
    await night.tap(night.organiser, "start")
    await night.wait(5)
    table = next(each for each in night.tables() if each.seat_of(asker.id) is not None)
    assert table.seat_of(asked.id) == (table.seat_of(asker.id) + 2) % 4


async def test_computers_finish_at_the_time_limit_and_a_no_show_can_return(server):
    night = Night(server, 4)
    await night.start(rounds=2, deals=3)
    (table,) = night.tables()
    inside = night.at(night.thread_of(table))
    server.sql("UPDATE event_tables SET closes_at = closes_at - ?", 12 * 60 - 30)
    await server.restart(pace_seconds=1)
    member, hand = await inside.on_turn()
    await inside.tap(member, "16", hand)
    await night.wait(30)
    assert "Time ran out" in text(inside.table())
    assert len(played_deals(server)[1][1]) >= 3
    returning = next(each for each in night.people if each is not member)
    await night.tap(returning, "join")
    await night.wait(30)
    assert {each.id for table in night.tables() for each in table.people if each} == {member.id, returning.id}


@pytest.mark.both_databases
async def test_rulings_move_the_title_the_role_and_the_league(server):
    night, backend = Night(server, 4), server.env.backend
    role = server.guild.create_role("Champion")
    config = (await server.command(night.organiser, "config")).response
    powerful = server.guild.create_role("Boss", permissions=discord.Permissions(ban_members=True))
    assert "ordinary role" in answer(
        await server.forge(night.organiser, config, id_of(config, "champion_role"), str(powerful.id))
    )
    await server.forge(night.organiser, config, id_of(config, "champion_role"), str(role.id))
    await night.start(rounds=1, pictures=True)
    seats = [each.id for each in night.tables()[0].people]

    def champions():
        held = {user for user, member in backend.guilds[server.guild.id].members.items() if role.id in member.role_ids}
        assert held == {user for (user,) in server.sql("SELECT user_id FROM event_entrants WHERE won = 1")}
        return held

    await night.rule(1, "first")
    assert (night.tables(), champions()) == ([], set(seats[::2]))
    assert components(night.message(), 12)
    await night.rule(1, "second")
    assert champions() == set(seats[1::2])
    assert "corrected" in night.said()[-1]
    assert "**3** · 1/1" in answer(await server.command(server.host, "leaderboard", by="league"))
    for ruling, verdict in {"second": "b", "draw": "draw", "void": "none"}.items():
        await night.rule(1, ruling)
        (row,) = sheet(server, await server.command(night.organiser, "event export", what="matches"))
        assert (row["verdict"], row["ruled"], row["a1_id"]) == (verdict, "1", f"'{seats[0]}")


async def test_removing_erasing_and_cancelling(server):
    night = Night(server, 8)
    removed, erased = night.people[:2]
    await night.start(rounds=3)
    panel = (await night.tap(night.organiser, "manage")).response
    await server.forge(night.organiser, panel, id_of(panel, "remove"), str(removed.id))
    assert (await night.event()).entrants[0].status is EntryStatus.IN
    await server.tap(night.organiser, "eject", panel)
    assert f"<@{removed.id}>, an organiser has removed you" in server.pings()[-1].content
    assert "removed you" in answer(await night.tap(removed, "join"))
    question = (await server.tap(erased, "ask", (await server.privacy(erased)).response)).response
    await server.tap(erased, "erase", question)
    assert sum(bool(each) for table in night.tables() for each in table.people) == 6
    await night.rule(1, "void")
    await night.rule(2, "draw")
    event = await night.event()
    assert (len(event.rounds), event.active, len(standings(event))) == (2, [2, 3, 4, 5, 6, 7], 7)
    assert event.entrants[0].status is EntryStatus.REMOVED
    assert erased.name not in text(night.message())
    await server.tap(night.organiser, "confirm", (await server.tap(night.organiser, "cancel", panel)).response)
    await night.wait(5)
    assert (night.tables(), server.sql("SELECT sum(points) FROM event_entrants")) == ([], [(0,)])


@pytest.mark.parametrize("bot_settings", [{"max_tables_per_server": 1}])
async def test_it_outlasts_the_limit_of_tables_a_deleted_thread_and_a_deleted_message(server):
    night, backend = Night(server, 8), server.env.backend
    await night.start(rounds=1)
    assert "Tables yet to open: 2" in text(night.message())
    backend.delete_message(server.channel.id, night.message().id)
    backend.delete_channel(night.thread_of(night.tables()[0]))
    await night.wait(5)
    assert [(each.fixture.number, each.stage) for each in night.tables()] == [(1, "playing")]
    await night.wait(night.tables()[0].fixture.seconds)
    assert [each.fixture.number for each in night.tables()] == [2]
    await night.play_round()
    assert "🏆" in text(night.message())


@pytest.mark.sqlite_only
@pytest.mark.parametrize("failing", ["threads", "messages"])
async def test_a_crash_while_a_round_opens_opens_nothing_twice(server, failing):
    night = Night(server, 8)
    await night.post(rounds=1, duplicate=True)
    server.env.inject_error("*", f"/channels/*/{failing}", status=503, times=4)
    await night.tap(night.organiser, "start")
    assert len(night.tables()) < 2
    await crash(server)
    await night.wait(40)
    await crash(server)
    await night.wait(5)
    assert (len(night.threads()), len(night.tables()), len((await night.event()).rounds)) == (2, 2, 1)


async def test_names_stay_text_in_a_spreadsheet(server):
    night = Night(server, 0)
    night.people = [server.member(f"user{n}", nick) for n, nick in enumerate(["=1+1", "মীরা", '@a,"b"', "007"])]
    await night.start(rounds=1)
    assert "Manage Events" in answer(await server.command(server.host, "event export"))
    rows = sheet(server, await server.command(night.organiser, "event export", what="standings"))
    assert {each["player"] for each in rows} == {"'=1+1", "মীরা", '\'@a,"b"', "'007"}
    assert {each["player_id"] for each in rows} == {f"'{each.id}" for each in night.people}


@pytest.mark.both_databases
async def test_a_match_that_is_cut_short_is_exported_with_no_false_winner(server):
    organiser = server.member("olga", manage_events=True)
    await server.start(people=2)
    await server.end_as_moderator()
    await server.start()
    await server.quit(server.host)
    rows = sheet(server, await server.command(organiser, "event export", what="matches"))
    assert [(each["verdict"], each["a1"], each["rated"]) for each in rows] == [
        ("b", "asha", "1"),
        ("none", "asha", "1"),
    ]


async def test_export_works_in_a_dm(server):
    user = server.host.user
    shown = (await user.slash("29event export")).response
    assert components(shown, 13)


async def test_an_event_that_1_1_0_stored_goes_on(server):
    night = Night(server, 4)
    await night.start(rounds=2)
    await server.env.bot.close()
    state = json.loads(server.sql("SELECT state FROM events")[0][0])
    del state["weekly"], state["called_off"]
    server.sql("UPDATE events SET state = ?", json.dumps(state | {"entrants": [[n, "in"] for n in range(4)]}))
    await server.restart()
    await night.play_round()
    await night.rule(1, "first", 2)
    assert "First place" in night.said()[-1]
