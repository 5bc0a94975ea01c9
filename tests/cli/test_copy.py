"""Bringing together the files of several processes."""

from pathlib import Path

import pytest

from bot.features.ratings import stats
from bot.people import Preferences
from bot.store import location as locations
from bot.store import people
from tests.events.night import Night
from tests.results import NOW, finished, opened, person
from tests.sql import sql
from tests.store.released.write import unpack


@pytest.mark.both_databases
def test_each_server_keeps_its_results(twentynine, location):
    def records(db, guild_id):
        return [stats.of_player(db, guild_id, person(number).id, NOW) for number in range(4)]

    before = {}
    for guild_id, language in ((1, "bn"), (2, "hi")):
        with opened(Path(f"{guild_id}.db")) as db:
            for _match in range(guild_id):
                finished(db, *map(person, range(4)), guild_id=guild_id, deals=[(0, 16, 1, 0)])
            people.save_preferences(db, 7, Preferences(language=language))
            before[guild_id] = records(db, guild_id)
    unpack("1.1.0", Path("old.db"))

    assert twentynine("copy", "1.db", "2.db", "old.db", str(location)).exit_code == 0
    with opened(location) as db:
        assert {guild_id: records(db, guild_id) for guild_id in before} == before
        assert people.load_preferences(db, 7).language == "bn"
        finished(db, *map(person, range(4)), guild_id=3)
    assert sql(location, "SELECT guild_id FROM matches ORDER BY table_id") == [(n,) for n in (1, 2, 2, 2900, 2900, 3)]
    assert not any(locations.look(Path(name)).live for name in ("1.db", "2.db", "old.db"))


def test_two_copies_of_one_file_are_refused(twentynine):
    for name in ("1.db", "2.db"):
        unpack("1.1.0", Path(name))
    assert "hold the same server" in twentynine("copy", "1.db", "2.db", "both.db").stderr
    assert (locations.look(Path("2.db")).live, Path("both.db").exists()) == (True, False)


@pytest.mark.sqlite_only
async def test_an_event_in_the_second_file_plays_on(twentynine, server, tmp_path):
    night = Night(server, 4)
    await night.wait(2)  # the emoji have used up most of this second's requests
    await night.start(rounds=1)
    (then,) = night.tables()
    await server.env.bot.close()
    with opened(Path("first.db")) as db:
        finished(db, person(0))

    assert twentynine("copy", "first.db", str(server.path), "both.db").exit_code == 0
    server.path = tmp_path / "both.db"
    await server.restart()
    (now,) = night.tables()
    assert (now.deal, now.id > then.id) == (then.deal, True)
    await night.play_round()
    assert (await night.event()).over
