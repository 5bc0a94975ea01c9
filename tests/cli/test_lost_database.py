"""The database is gone, and its backups are not."""

import shlex
from pathlib import Path
from threading import Event

import pytest

from bot.store import location as locations
from bot.store import servers, tables
from bot.store.backup_folder import BackupFolder
from standin import TOKEN
from tests.results import NOW, opened
from tests.sql import sql

FILE = Path("twentynine.db")
REACHES_DISCORD = 75  # the status of a start that gets as far as finding that nothing listens there

pytestmark = pytest.mark.both_databases


@pytest.fixture
def back_up_and_lose(location, monkeypatch):
    on_file = isinstance(location, Path)
    monkeypatch.setenv("DATABASE_PATH" if on_file else "DATABASE_URL", str(location))
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    def back_up_and_lose(guild_ids):
        with opened(location) as db:
            for guild_id in guild_ids:
                servers.ensure(db, guild_id)
        backup = BackupFolder(location if on_file else FILE).take_daily(locations.parse(str(location)), NOW, Event())
        location.unlink() if on_file else sql(location, "DROP SCHEMA twentynine CASCADE")
        return backup

    return back_up_and_lose


def command_in(output, after):
    return shlex.split(output.partition(f"{after}, run: twentynine ")[2].partition("  ")[0])


def test_the_bot_stops_and_the_command_that_it_names_restores(twentynine, location, back_up_and_lose):
    back_up_and_lose([29])
    for command, status in (("doctor", 1), ("backup copy.db", 1), ("run", 78), ("run", 78)):
        result = twentynine(*command.split())
        assert (result.exit_code, "has backups" in result.output) == (status, True)
    assert len(result.output.splitlines()) == 1
    assert twentynine(*command_in(result.output, "from the newest")).exit_code == 0
    assert sql(location, "SELECT guild_id FROM servers") == [(29,)]
    assert twentynine("run").exit_code == REACHES_DISCORD


def test_starting_afresh_keeps_the_last_backup_for_good_and_replaces_no_database(
    twentynine, location, back_up_and_lose
):
    backup = back_up_and_lose([29])
    saved, afresh = backup.read_bytes(), command_in(twentynine("run").output, "afresh")
    assert "kept until you delete it" in twentynine(*afresh).output
    assert twentynine("run").exit_code == REACHES_DISCORD
    BackupFolder(location if isinstance(location, Path) else FILE).delete_expired(by=2 * NOW)
    assert [each.read_bytes() for each in backup.parent.iterdir()] == [saved]

    with opened(location) as db:
        assert tables.add(db, 1, 1, 0) > 10**12, "no old button fits it"
    assert "there is a database" in twentynine(*afresh).stderr
    assert sql(location, "SELECT guild_id FROM servers") == [(1,)]


def test_backups_of_nothing_stop_nobody(twentynine, back_up_and_lose):
    back_up_and_lose([])
    assert twentynine("run").exit_code == REACHES_DISCORD
