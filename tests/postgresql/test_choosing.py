"""Which database a host ends up on, and moving from one to the other."""

import gzip
import socket
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from bot.store import choosing, copying, location, servers, tables
from bot.store.database import Database, DatabaseUnavailable
from bot.store.postgresql.url import Url
from standin.postgresql import PASSWORD
from tests.faults.rig import carries_on, endgame, seconds_left
from tests.results import finished, opened, person
from tests.sql import sql
from tests.store.released.write import KEPT

FILE = Path("twentynine.db")


@pytest.fixture(autouse=True)
def _nowhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.names():
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def unreachable():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        yield f"postgres://bot:{PASSWORD}@127.0.0.1:{silent.getsockname()[1]}/bot"


def twentynine(*words, status=0, **environment):
    result = CliRunner().invoke(app, [str(each) for each in words], env=environment, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert PASSWORD not in result.output
    return " ".join(result.output.split())


def with_data(place):
    with opened(place) as db:
        servers.ensure(db, 1)


def chosen(url):
    return choosing.choose(Settings(database_url=url))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("postgres://u:p%40ss@h:5/d", {"password": "p@ss", "port": "5"}),
        ("postgresql://u@h/d?password=a+ss", {"password": "a+ss"}),
        ("postgresql://u@h:1,i:2/d?target_session_attrs=read-write", {"host": "h,i", "port": "1,2"}),
        ("postgresql://u@%2Frun%2Fsql/d", {"host": "/run/sql"}),
        ("host=h user=u dbname=d password='a ss'", {"password": "a ss"}),
        ("postgresql+asyncpg://u@h/d?ssl=true", {"sslmode": "require"}),
    ],
)
def test_what_psql_takes_is_taken(written, meant):
    url = choosing.configured(Settings(database_url=written))
    assert ({"user": "u", "host": "h", "dbname": "d"} | meant).items() <= url.parameters.items()
    assert "ss" not in f"{url} {url!r}"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (f"psql 'postgresql://u:{PASSWORD}@db.example/cards'", "Write the address alone"),
        (f"psql 'postgresql://u:{PASSWORD}@db.example/cards?sslmode=require'", "Write the address alone"),
        (f"postgress://u:{PASSWORD}@db.example/cards", "Write the address alone"),
        (f"mysql://u:{PASSWORD}@db.example/cards?a=b", "Write the address alone"),
        ("${{Postgres.DATABASE_URL}}", "Write the address alone"),
        ("${NOT_SET_ANYWHERE}", "Write the address alone"),
        (f"postgresql://u:{PASSWORD}@db.example/cards?sslmod=require", "no option called sslmod"),
        (f"postgresql://u:1@{PASSWORD}@db.example/cards", "%40 for @"),
        (f"postgresql://u:{PASSWORD}/1@db.example/cards", "%2F for /"),
    ],
)
def test_a_url_that_cannot_be_used_stops_the_bot_and_is_not_quoted(written, cause):
    with_data(FILE)
    Path(".env").write_text(f"DATABASE_URL={written}")
    with pytest.raises(DatabaseUnavailable, match=f"DATABASE_URL is set.*{cause}") as refused:
        choosing.configured(Settings())
    assert PASSWORD not in str(refused.value)
    assert cause in twentynine("doctor", status=1)


def test_two_hosts_and_a_password_from_the_file(url, unreachable):
    dead = unreachable.partition("@")[2].partition("/")[0]
    Path(".env").write_text(f"PGPASSWORD={PASSWORD}\nDATABASE_URL={url.replace(f':{PASSWORD}@', f'@{dead},')}")
    assert "answers" in twentynine("doctor")
    assert "authentication failed" in twentynine("doctor", status=1, PGPASSWORD="the environment's wins")


def test_our_tables_keep_to_their_own_schema(url):
    sql(url, "CREATE TABLE public.servers (user_id int)")
    with_data(url.replace("postgresql:", "postgres:") + "?sslmode=disable")
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("servers",)]
    assert sql(url, "SELECT guild_id FROM twentynine.servers") == [(1,)]


def test_a_new_host_gets_postgresql_and_no_file(url):
    assert chosen(url) == Url.parse(url)
    assert "will be" in twentynine("doctor", DATABASE_URL=url)
    assert list(Path().iterdir()) == []


def test_a_file_that_holds_data_beside_an_empty_server_stops_the_bot(url):
    with_data(FILE)
    assert f'twentynine copy "{FILE}" DATABASE_URL' in twentynine("doctor", status=1, DATABASE_URL=url)
    assert sql(url, "SELECT 1 FROM pg_namespace WHERE nspname = 'twentynine'") == []


def test_a_server_that_cannot_be_reached_is_not_passed_over_for_the_file(unreachable):
    with_data(FILE)
    with pytest.raises(DatabaseUnavailable, match="cannot be reached"):
        chosen(unreachable)


def test_two_that_both_hold_data_are_not_chosen_between(url):
    with_data(FILE)
    with_data(url)
    with pytest.raises(DatabaseUnavailable, match="Both"):
        chosen(url)
    assert "already holds data" in twentynine("copy", FILE, url, status=1)
    assert location.look(FILE).live


def test_a_moved_file_is_never_played_on(url, cluster, unreachable):
    with_data(FILE)
    assert "equal" in twentynine("copy", FILE, "DATABASE_URL", DATABASE_URL=url)
    assert chosen(url) == Url.parse(url)
    for setting, status, words in (
        (unreachable, 75, "cannot be reached"),
        (url.replace(PASSWORD, f"not-{PASSWORD}"), 78, "authentication failed"),
        (cluster.new_database(), 78, "has none"),
        ("", 78, "stale"),
    ):
        # Should it get further, the proxy is the port on which nothing listens.
        proxy = f"127.0.0.1:{Url.parse(unreachable).parameters['port']}"
        assert words in twentynine("run", status=status, DATABASE_URL=setting, DISCORD_TOKEN="a.b.c", HTTPS_PROXY=proxy)
    assert "--stale" in twentynine("copy", FILE, "again.db", status=1)
    twentynine("copy", FILE, "again.db", "--stale")
    assert location.look(Path("again.db")).live


def test_a_copy_there_and_back_changes_nothing(url):
    FILE.write_bytes(gzip.decompress((KEPT / "1.0.0.db.gz").read_bytes()))
    with opened(FILE) as db:
        last_id = tables.add(db, 1, 1, 0)
        db.exec_driver_sql("DELETE FROM servers WHERE guild_id = 1")
    there, back = copying.move([FILE], Url.parse(url)), copying.move([Url.parse(url)], Path("back.db"))
    assert sorted(there) == sorted(back)
    assert {"deals", "ratings", "daily_tries", "partnership_tiers"} <= {
        each.table for each in there if each.source.rows
    }
    with pytest.raises(DatabaseUnavailable, match="unset DATABASE_URL"):
        choosing.choose(Settings(database_path="back.db", database_url=url))
    for place in (url, Path("back.db")):
        with opened(place) as db:
            assert finished(db, *map(person, range(4))).table_id > last_id, "old buttons carry the ids that were used"
        assert sql(place, "SELECT sum(size) FROM partnership_tiers") == sql(place, "SELECT count(*) FROM partnerships")


@pytest.mark.postgresql_only
async def test_only_a_plain_copy_may_be_taken_while_a_bot_runs(url):
    running = await Database.open(Url.parse(url))
    await running.write(servers.ensure, 1)
    assert "in use" in twentynine("copy", url, FILE, status=75)
    copying.copy(Url.parse(url), FILE)
    await running.close()
    assert [location.look(each).live for each in (FILE, Url.parse(url))] == [True, True]


@pytest.mark.postgresql_only
async def test_a_game_in_progress_moves_both_ways(server, cluster, tmp_path):
    await endgame(server, people=2)
    for target in (tmp_path / "moved.db", cluster.new_database()):
        before, left = server.state.deal, seconds_left(server)
        await server.env.bot.close()
        twentynine("copy", server.path, target)
        server.path = target
        await server.restart(down=600)
        assert (server.state.deal, seconds_left(server)) == (before, left)
    await carries_on(server)
