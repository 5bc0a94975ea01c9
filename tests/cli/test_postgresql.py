"""`backup`, `restore`, `run` and `doctor` on PostgreSQL."""

import asyncio
import gzip
from pathlib import Path

import pytest

from bot.store import backup_file, location, servers, tables
from bot.store.database import Database
from bot.store.postgresql import server
from bot.store.postgresql.url import Url
from standin import TOKEN
from standin.postgresql import PASSWORD
from tests.results import opened
from tests.sql import sql
from tests.store.released.write import KEPT

BACKUP = Path("monday.db")


@pytest.fixture(autouse=True)
def _on_postgresql(_nowhere, url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url)
    BACKUP.write_bytes(gzip.decompress((KEPT / "1.0.0.db.gz").read_bytes()))


def test_one_file_format_serves_both_databases(twentynine, url, monkeypatch):
    assert twentynine("restore", str(BACKUP)).exit_code == 0
    assert not Path("twentynine.db").exists()
    with opened(url) as db:
        assert tables.add(db, 1, 1, 0) > 10**12
    with asyncio.Runner() as runner:
        running = runner.run(Database.open(Url.parse(url)))
        results = [twentynine(command, "safe/tuesday.db") for command in ("backup", "backup", "restore")]
        runner.run(running.close())
    assert [each.exit_code for each in results] == [0, 0, 1]
    assert "in use by another" in results[2].output
    assert not [each for each in results if PASSWORD in each.output]
    (tuesday,) = Path("safe").iterdir()
    assert backup_file.is_backup(tuesday)

    monkeypatch.delenv("DATABASE_URL")
    assert twentynine("restore", str(tuesday)).exit_code == 0
    matches = "SELECT table_id, ended_at, level, winners, score_0, score_1 FROM matches ORDER BY 1"
    for query in (matches, "SELECT * FROM partnership_tiers ORDER BY 1, 2, 3"):
        assert sql(Path("twentynine.db"), query) == sql(url, query) == sql(BACKUP, query) != []


def test_a_lost_server_is_restored_to_a_new_one_and_the_moved_file_stays_stale(twentynine, cluster, monkeypatch):
    with opened(Path("twentynine.db")) as db:
        servers.ensure(db, 1)
    twentynine("copy", "twentynine.db", "DATABASE_URL")
    monkeypatch.delenv("DATABASE_URL")
    assert "stale" in twentynine("backup", "stale.db").stderr

    monkeypatch.setenv("DATABASE_URL", new := cluster.new_database())
    assert twentynine("restore", str(BACKUP)).exit_code == 0
    assert [location.look(each).live for each in (Url.parse(new), Path("twentynine.db"))] == [True, False]


def test_an_empty_server_does_not_replace_a_backup(twentynine):
    assert "There is no database at postgresql://" in twentynine("backup", "copy.db").stderr


def test_doctor_changes_nothing_and_warns_of_no_wipe(twentynine, url, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    assert "WILL BE LOST" not in twentynine("doctor").output
    assert sql(url, "SELECT 1 FROM pg_namespace WHERE nspname = 'twentynine'") == []
    assert ["copy it elsewhere now" in twentynine("restore", str(BACKUP)).output for _ in range(2)] == [False, True]
    assert twentynine("doctor").exit_code == 0


@pytest.mark.parametrize(
    ("statement", "change", "status", "remedy"),
    [
        ("SELECT 1", (PASSWORD, f"not-{PASSWORD}"), 78, "Check the user and the password"),
        ("SELECT 1", ("/database_", "/no_such_"), 78, "Create it"),
        ("REVOKE CONNECT ON DATABASE {name} FROM PUBLIC", ("bot:", "{name}:"), 78, "Grant this user CONNECT"),
        ("SELECT 1", ("bot:", "{name}:"), 78, "the right to create a schema"),
        ("ALTER ROLE {name} CONNECTION LIMIT 0", ("bot:", "{name}:"), 75, "Close some"),
        ("ALTER DATABASE {name} SET default_transaction_read_only = on", ("", ""), 78, "read-only"),
    ],
)
def test_run_and_doctor_name_the_remedy(twentynine, url, monkeypatch, statement, change, status, remedy):
    name = url.rpartition("/")[2]
    sql(url, f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'")
    sql(url, statement.format(name=name))
    monkeypatch.setenv("DATABASE_URL", url.replace(change[0], change[1].format(name=name)))
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    for command, expected in (("run", status), ("doctor", 1)):
        result = twentynine(command)
        assert (result.exit_code, remedy in result.output) == (expected, True), result.output
        assert PASSWORD not in result.output


def test_what_would_fail_in_a_match_fails_at_the_start(twentynine, url, cluster, monkeypatch):
    def both_say(address, words):
        monkeypatch.setenv("DATABASE_URL", address)
        for command, status in (("run", 78), ("doctor", 1)):
            result = twentynine(command)
            assert (result.exit_code, words in result.output) == (status, True), result.output

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    both_say(cluster.new_database("ENCODING LATIN1 TEMPLATE template0"), "ENCODING 'UTF8'")

    name = url.rpartition("/")[2]
    with opened(url):
        pass
    sql(url, f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'")
    sql(url, f"GRANT USAGE ON SCHEMA twentynine TO {name}; GRANT ALL ON ALL TABLES IN SCHEMA twentynine TO {name}")
    for right in ("INSERT", "UPDATE", "DELETE"):
        sql(url, f"GRANT ALL ON ratings TO {name}; REVOKE {right} ON ratings FROM {name}")
        both_say(url.replace("bot:", f"{name}:"), "permission denied for table ratings")

    monkeypatch.setattr(server, "OLDEST_SERVER", 99)
    both_say(url, "too old. Upgrade it to 99")
