"""Every later version must open the databases that released ones wrote, and play on."""

import gzip
import json

import pytest

from bot.store import deals, people, servers
from bot.store.schema import MIGRATIONS
from tests.simulation import answer, moves, text
from tests.store.released.write import KEPT, fingerprints, pin_ids

RELEASES = pytest.mark.parametrize("release", sorted(file.stem for file in KEPT.glob("*.json")))


def facts_of(release):
    return json.loads((KEPT / f"{release}.json").read_text())


def test_a_release_is_kept_and_migrations_are_numbered_in_order():
    assert (KEPT / "1.0.0.db.gz").exists()
    assert [int(file.name[:3]) for file in MIGRATIONS] == list(range(1, len(MIGRATIONS) + 1))


@RELEASES
def test_a_released_migration_is_never_edited(release):
    assert facts_of(release)["migrations"].items() <= fingerprints().items(), "add a new migration instead"


@RELEASES
@pytest.mark.sqlite_only
async def test_a_released_database_opens_and_plays_on(server, release):
    facts = facts_of(release)
    pin_ids(server)
    asha, bilal = server.people[:2]
    server.path = server.path.with_name("released.db")
    server.path.write_bytes(gzip.decompress((KEPT / f"{release}.db.gz").read_bytes()))
    await server.restart()
    read = server.env.bot.services.database.read

    assert server.sql("PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert server.sql("PRAGMA foreign_key_check") == []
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
    brought_back = await server.forge(member, hand, facts["button"])
    assert ("out of date" in answer(brought_back), moves(brought_back.response)) == (True, facts["moves"])
    await server.play(until=lambda state: state.deal_number > before.deal)
    assert server.state.salt == "Padma"
    for member in (asha, bilal):
        await server.quit(member)
    *earlier, latest = server.sql("SELECT table_id, winners, score_0, score_1 FROM matches")
    assert list(map(list, earlier)) == facts["matches"]
    assert server.sql("SELECT count(*) FROM match_players WHERE table_id = ?", latest[0]) == [(3,)], "the leaver too"
    assert server.sql("SELECT count(*) FROM rating_changes") > [(len(facts["ratings"]),)]
