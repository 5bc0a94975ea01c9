"""Every later version must open the databases that released ones wrote, and play on."""

import json
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import pytest

from bot.engine import Call
from bot.features.pool import calls
from bot.features.privacy import erasing, erasures
from bot.store import deals, people, servers
from bot.store.migrating import LATEST
from tests.results import opened
from tests.simulation import answer, moves, text
from tests.sql import sql
from tests.store.released.write import KEPT, RELEASES, fingerprints, pin_ids, unpack


def facts_of(release):
    return json.loads((KEPT / f"{release}.json").read_text())


@pytest.fixture
def released(request, tmp_path, release, kind):
    place = tmp_path / "released.db" if kind == "sqlite" else request.getfixturevalue("cluster").new_database()
    unpack(release, place)
    return place


def test_a_released_migration_is_never_edited():
    on_both = {(release, kind) for release in ("1.1.0", "1.2.0") for kind in ("sqlite", "postgresql")}
    assert {("1.0.0", "sqlite"), *on_both} <= set(RELEASES)
    for release, _kind in RELEASES:
        assert facts_of(release)["migrations"].items() <= fingerprints().items(), "add a new migration instead"


@pytest.mark.parametrize(("release", "kind"), [each for each in RELEASES if each[0] == "1.1.0"])
def test_what_1_1_0_kept_in_text_is_found_in_columns(released):
    sql(released, "UPDATE preferences SET chosen = replace(chosen, ?, ?)", '"calls":false', '"calls":true')
    sql(released, "INSERT INTO facts VALUES (?, '5.0')", f"erased {sha256(b'2913').hexdigest()}")
    sql(released, "UPDATE tables SET state = replace(state, ?, ?)", '"tokens_only":false', '"tokens_only":true')
    sql(released, "UPDATE tables SET hidden = 1 WHERE id = 1")
    sql(released, "UPDATE tables SET status = 'broken', state = ? WHERE id = 1", f'{{"host":{10**17},')
    ((message,),) = sql(released, "SELECT message_id FROM tables WHERE id = 3")
    with opened(released) as db:
        assert calls.call(db, 2900, (), 0) == [2911]
        assert [erasing.at_a_table(db, each) for each in range(2910, 2914)] == [True, True, True, False]
        (note,) = erasures.notes(db)
        assert erasures.adopt(db, [note._replace(erased_at=6)]) == {2913}
    seats = [(1, 10**17, None), (3, 2910, 0), (3, 2911, 1), (3, 2912, None)]
    assert sql(released, "SELECT table_id, user_id, seat FROM seats ORDER BY 1, 2") == seats
    shown = "SELECT table_id, guild_id, channel_id, tokens_only, message_id FROM displays"
    assert sql(released, shown) == [(3, 2900, 2901, 1, message)], "a private table has none"
    assert sql(released, "SELECT name FROM facts WHERE name LIKE 'eras%'") == []


@pytest.mark.parametrize(("release", "kind"), [each for each in RELEASES if each[0] == "1.1.0"])
def test_a_past_season_gets_its_champion_and_a_day_its_end(released):
    sql(released, "UPDATE standings SET wins = wins + 5")
    sql(released, "INSERT INTO seasons (guild_id, number, began_at) VALUES (2900, 2, 0)")
    with opened(released) as db:
        assert servers.load_config(db, 2900).time_zone is None
    best = "SELECT DISTINCT user_id FROM standings WHERE gain = (SELECT max(gain) FROM standings) ORDER BY 1"
    assert sql(released, "SELECT user_id FROM season_champions ORDER BY 1") == sql(released, best) != []
    ((day, ends_at),) = sql(released, "SELECT day, ends_at FROM daily_days")
    assert datetime.fromtimestamp(ends_at, UTC) == datetime.fromordinal(day + 1).replace(tzinfo=UTC)


@pytest.mark.parametrize(("release", "kind"), RELEASES)
def test_no_pass_of_the_first_release_is_its_players_own(released, release):
    with opened(released) as db:
        deal = deals.ended(db, 2900, 1, 1)
    passes = [deal.story.is_own(number) for number, move in enumerate(deal.record.moves) if move is Call.PASS]
    assert set(passes) == {release != "1.0.0"}
    assert deal.story.is_own(deal.record.moves.index(next(each for each in deal.record.moves if each is not Call.PASS)))


@pytest.mark.parametrize(("release", "kind"), RELEASES)
@pytest.mark.sqlite_only  # each brings its own database
async def test_a_released_database_opens_and_plays_on(server, release, released):
    facts = facts_of(release)
    pin_ids(server)
    asha, bilal = server.people[:2]
    server.path = released
    await server.restart()
    read = server.env.bot.services.database.read

    assert server.sql("SELECT version_num FROM alembic_version") == [(f"{LATEST:03}",)]
    assert not isinstance(released, Path) or server.sql("PRAGMA foreign_key_check") == []
    assert (await read(servers.load_config, server.guild.id)).clock == 180
    assert (await read(people.load_preferences, bilal.id)).four_colour
    for table_id, _winners, *score in facts["matches"]:
        ((number,),) = server.sql("SELECT max(number) FROM deals WHERE table_id = ?", table_id)
        last = await read(deals.ended, server.guild.id, table_id, number)
        assert (last.record.replay().over, last.shuffle.deals(last.record.hands)) == (True, True)
        assert list(last.score) == score
    rating = [rating for user_id, _table_id, rating in facts["ratings"] if user_id == asha.id][-1]
    for page in ("leaderboard", "stats"):
        assert str(rating) in text((await server.command(asha, page)).response).replace(",", "")
    assert "bilal" in answer(await server.command(asha, "history"))
    await server.command(asha, "daily")
    assert server.sql("SELECT count(*) FROM daily_tries WHERE user_id = ? AND score IS NOT NULL", asha.id) == [(1,)]

    member, hand = await server.on_turn()
    assert (member.name, moves(hand), list(server.state.score)) == (facts["on_turn"], facts["moves"], facts["score"])
    before = server.state.moment
    tapped = await server.forge(member, hand, facts["button"])
    if release in ("1.0.0", "1.1.0"):  # their buttons only bring the hand back
        assert ("out of date" in answer(tapped), moves(tapped.response)) == (True, facts["moves"])
    else:
        assert server.state.moment > before
    await server.play(until=lambda state: state.deal_number > before.deal)
    assert server.state.salt == "Padma"
    for member in (asha, bilal):
        await server.quit(member)
    *earlier, latest = server.sql("SELECT table_id, winners, score_0, score_1 FROM matches ORDER BY 1")
    assert list(map(list, earlier)) == facts["matches"]
    assert server.sql("SELECT count(*) FROM match_players WHERE table_id = ?", latest[0]) == [(3,)], "the leaver too"
    assert server.sql("SELECT count(*) FROM rating_changes") > [(len(facts["ratings"]),)]
