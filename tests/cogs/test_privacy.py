"""The Privacy button, and forgetting a server, through the real bot."""

import json
from datetime import date

import pytest

from bot.features.daily import queries
from bot.features.moderation import log
from bot.features.privacy import erasing, export
from bot.features.ratings import standings
from bot.server_config import ServerConfig
from bot.store import tables
from bot.store.schema import DAILY_TRIES, TABLES
from bot.tables.values import Stage
from tests.results import DAY, NOW, as_person, finished, opened, person
from tests.simulation import answer, id_of, text

TODAY = date(2026, 1, 1)
KEPT = ("people", "match_players", "deal_seats", "ratings", "rating_changes", "standings", "careers", "contracts")


def traces(server, user_id, name):
    """Whichever forms of an id and a name are anywhere in the database's files, free pages and log included."""
    if isinstance(server.path, str):  # PostgreSQL's files are its own affair, so only its rows are searched
        rows = str(server.sql("SELECT schema_to_xml('twentynine', true, false, '')"))
        return [form for form in (str(user_id), name) if form in rows]
    stored = b"".join(file.read_bytes() for file in server.path.parent.glob(f"{server.path.name}*"))
    # A bare integer is stored in eight bytes, and a row's key as a varint.
    groups = [user_id >> shift & 0x7F | 0x80 for shift in range(57, 7, -7)]
    varint = bytes([*groups, user_id & 0xFF])
    return [form for form in (user_id.to_bytes(8), varint, str(user_id).encode(), name.encode()) if form in stored]


def seed_past(server, member, guild_id):
    """A rated match, a place in line, a moderator's action, and a daily deal both yesterday and today."""
    with opened(server.path) as db:
        match = finished(db, as_person(member), person(1), person(2), guild_id=guild_id, deals=[(0, 16, 1, 0)])
        tables.save_ending(db, match.table_id, "a seal", [as_person(member)])
        tables.close(db, match.table_id)
        standings.unlist(db, guild_id, member.id, "hidden", True)
        log.record(db, guild_id, log.Entry(log.Action.HIDE, member.id, member.id, None, "", 0))
        for on, moves in ((date(2025, 12, 31), "16,pass"), (TODAY, "17,pass,pass,pass,trump 9H")):
            day = queries.begin_day(db, guild_id, "the day's secret", ServerConfig(), NOW + (on - TODAY).days * DAY)
            queries.leave_mark(db, day, "a mark")
            db.execute(DAILY_TRIES.insert().values(**day.key, user_id=member.id, number=1, moves=moves))


async def erase(server, member):
    panel = (await server.privacy(member)).response
    await server.tap(member, "ask", panel)
    await server.tap(member, "erase", panel)
    assert "has been erased" in text(panel)
    assert traces(server, member.id, member.name) == []


async def test_erasing_leaves_no_trace_and_other_players_whole(server):
    asha, bilal = server.people[:2]
    for guild_id in (server.guild.id, 5):
        seed_past(server, asha, guild_id)
    await server.choose(asha, language="en")
    await server.start(people=2)
    await server.play()
    state = json.dumps({"host": asha.id, "name": asha.name})
    with opened(server.path) as db:
        for status, text_of_it in (("broken", state), ("ended", state), ("broken", "another's")):
            table_id = tables.add(db, 5, 1, 0)
            db.execute(TABLES.update().filter_by(id=table_id).values(status=status, state=text_of_it))
            tables.save_seats(db, table_id, {asha.id: None} if text_of_it == state else {})
    assert len(traces(server, asha.id, asha.name)) == (2 if isinstance(server.path, str) else 4)
    others = [server.sql(f"SELECT * FROM {table} WHERE user_id != ?", asha.id) for table in KEPT]
    deals = server.sql("SELECT * FROM deals")

    await erase(server, asha)
    assert [server.sql(f"SELECT * FROM {table}") for table in KEPT] == others
    assert server.sql("SELECT * FROM deals") == deals
    assert server.sql("SELECT state FROM tables WHERE state IS NOT NULL") == [("another's",)]
    assert (await server.env.bot.services.choices.preferences.get(asha.id)).language is None
    assert "Nothing at all" in answer(await server.privacy(asha))
    assert "of 3" in answer(await server.command(bilal, "stats"))
    assert "asha" not in answer(await server.command(bilal, "leaderboard", by="partnership"))


async def test_nothing_is_erased_without_its_owners_confirmation(server):
    seed_past(server, server.host, server.guild.id)
    panel = (await server.privacy(server.host)).response
    await server.tap(server.host, "ask", panel)
    own = (await server.privacy(server.bystander)).response
    assert "does not work" in answer(await server.forge(server.bystander, own, id_of(panel, "erase")))
    await server.tap(server.host, "show", panel)
    assert "Matches: 1" in text(panel)
    assert "Daily deals: 2" in text(panel)


@pytest.mark.parametrize("people", [1, 2])
async def test_erasing_a_lobbys_host(server, people):
    await server.lobby(people)
    await erase(server, server.host)
    assert (server.state and server.state.host) == (server.people[1].id if people == 2 else None)


async def test_erasing_the_only_player_ends_the_table(server):
    await server.start()
    await server.play(until=lambda state: state.deal.declarer is not None)
    await erase(server, server.host)
    assert server.state is None
    assert "asha" not in text(server.table())


async def test_a_match_goes_on_without_the_seated_the_waiting_and_the_walkers(server):
    asha, bilal, chitra, dev = server.people[:4]
    await server.start(people=3)
    await server.quit(chitra)
    await server.tap(dev, "join")
    await server.menu(asha, "end")
    for member in (asha, chitra, dev):
        assert "Open tables that name you: 1" in answer(await server.privacy(member))
        await erase(server, member)
    await server.restart()
    assert server.state.stage is Stage.PLAYING
    await server.finish()
    assert server.sql("SELECT user_id FROM people") == server.sql("SELECT user_id FROM ratings") == [(bilal.id,)]


async def test_the_export_has_the_senders_data_and_no_secret(server):
    seed_past(server, server.host, server.guild.id)
    await server.start()
    panel = (await server.privacy(server.host)).response
    sent = (await server.tap(server.host, "export", panel)).response
    assert sent.ephemeral
    exported = (await sent.attachments[0].read()).decode()
    data = json.loads(exported)
    assert data["names"] == [{"guild_id": str(server.guild.id), "name": "asha", "username": "asha"}]
    assert [len(data[part]) for part in ("matches", "deals", "ratings", "unfinished_tables")] == [1] * 4
    assert {each["partner_id"] for each in data["partnerships"]} == {str(person(2).id)}
    assert {each["day"]: each["moves"] for each in data["daily_deals"]} == {"2025-12-31": "16,pass", "2026-01-01": None}
    cards = [str(card) for hand in server.state.deal.dealt for card in hand]
    for secret in (server.state.seed, server.state.next_seed, "the day's secret", person(1).name, *cards):
        assert secret not in exported


async def test_exports_have_a_cooldown_for_each_person(server):
    async def exported(member):
        return (await server.tap(member, "export", (await server.privacy(member)).response)).response

    assert (await exported(server.host)).attachments
    assert "just exported" in text(await exported(server.host))
    assert (await exported(server.bystander)).attachments
    await server.env.advance_time(export.COOLDOWN_SECONDS + 1)
    assert (await exported(server.host)).attachments


async def test_a_long_past_is_exported_and_erased_in_slices(server):
    with opened(server.path) as db:
        finished(db, as_person(server.host), person(1), guild_id=server.guild.id, deals=[(0, 16, 1, 0)] * 250)
        assert len(erasing.long_past(db, server.host.id)) == 1
        assert len(json.loads(export.as_file(export.gather(db, server.host.id, 0))[1])["deals"]) == 250
    await erase(server, server.host)
    assert server.sql("SELECT user_id, count(*) FROM deal_seats GROUP BY 1") == [(person(1).id, 250)]


def seed_event(server, member, guild_id):
    server.sql("INSERT INTO events VALUES (1, ?, 1, 'Night', 0, 0, 0, 'closed', '', '', NULL)", guild_id)
    server.sql("INSERT INTO event_entrants VALUES (1, 0, ?, 1, 1)", member.id)
    server.sql("INSERT INTO event_invitations VALUES (1, 0, ?)", member.id)
    server.sql("INSERT INTO event_tables SELECT max(id), 1, 1, 1, 0, 0, NULL FROM tables")
    server.sql("INSERT INTO champions VALUES (?, ?, 1)", guild_id, member.id)


@pytest.mark.parametrize(("days", "forgotten"), [(29, False), (31, True)])
@pytest.mark.sqlite_only
async def test_a_server_that_removed_the_bot_is_forgotten_in_time(server, days, forgotten):
    def sizes():
        names = server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        kept_apart = ("facts", "erasures", "sqlite_sequence", "alembic_version")
        return {name: server.sql(f"SELECT count(*) FROM {name}") for (name,) in names if name not in kept_apart}

    seed_past(server, server.bystander, server.guild.id)
    without = sizes()
    gone = server.env.create_guild("Gone")
    await server.env.settle()
    seed_past(server, server.host, gone.id)
    seed_event(server, server.host, gone.id)
    who, where = server.host.id, gone.id
    for rows in (
        f"seats SELECT max(id), {who}, 0 FROM tables",
        f"displays SELECT max(id), 1, {where}, false, NULL, NULL FROM tables",
        f"pool_seats SELECT {who}, max(id), 0, NULL FROM tables",
        f"season_champions SELECT {who}, max(id) FROM seasons",
        f"annulled_results SELECT {who}, max(table_id), true, NULL, NULL, NULL FROM matches",
        f"last_options VALUES ({who}, {where}, 'lobby', '{{}}', 0)",
        f"daily_reminders VALUES ({who}, {where}, {where}, 1, 'en', {NOW + 99 * DAY})",
        f"routines VALUES ({where}, 1, 'en', NULL, NULL, 0, NULL)",
    ):
        server.sql(f"INSERT INTO {rows}")
    with_both = sizes()
    unseeded = {name for name in with_both if with_both[name] == without[name]}
    assert unseeded == {"preferences", "pool_blocks", "pool_bars", "pool"}, "these are no server's, or last minutes"
    server.env.backend.remove_guild(gone.id)
    await server.restart(down=days * DAY)
    assert sizes() == (without if forgotten else with_both) | {"daily_marks": [(0,)]}, "those die with their day"
