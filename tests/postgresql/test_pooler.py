"""Behind pgbouncer in transaction mode, which is what Neon and Supabase offer first."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store.backup_folder import BackupFolder
from bot.store.database import Database, DatabaseInUse
from bot.store.postgresql.url import Url
from standin import postgresql
from tests.simulation import answer
from tests.sql import sql
from tests.store.released.write import unpack


@pytest.fixture
def location(cluster, url):
    if postgresql.PGBOUNCER is None:
        pytest.skip(postgresql.NO_PGBOUNCER)
    with cluster.pooler() as port:
        yield url.replace(f":{cluster.port}/", f":{port}/")


async def test_a_match_is_played_counted_and_backed_up(server, url, tmp_path):
    await server.start(people=2)
    await server.play(until=lambda table: len(table.deal.tricks) == 2)
    with pytest.raises(DatabaseInUse):
        await Database.open(Url.parse(server.path))
    await server.restart()
    await server.play()
    assert "bilal" in answer(await server.command(server.host, "leaderboard"))

    await server.restart(down=24 * 60 * 60)
    backup = BackupFolder(tmp_path / "twentynine.db").newest_good()
    assert sql(backup, "SELECT count(*) FROM match_players") == sql(url, "SELECT count(*) FROM match_players") == [(2,)]


def test_every_command_works_and_leaves_no_lock(location, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unpack("1.1.0", url)
    for words in ("doctor", "copy DATABASE_URL moved.db", "restore moved.db", "backup again.db", "doctor"):
        result = CliRunner().invoke(app, words, env={"DATABASE_URL": location, "DISCORD_TOKEN": ""})
        assert result.exit_code == 0, result.output
    assert sql(tmp_path / "again.db", "SELECT count(*) FROM matches") == [(2,)]
    assert sql(url, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []
