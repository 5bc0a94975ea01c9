import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store import facts
from bot.store.database import Database, DatabaseInUse

# How version 1.0.0 takes its lock. It holds it until its input ends.
RELEASED_LOCK = """
import sqlite3, sys
lock = sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None)
lock.execute("PRAGMA journal_mode = OFF")
lock.execute("BEGIN EXCLUSIVE")
print("held", flush=True)
sys.stdin.read()
"""


def released_process(path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", RELEASED_LOCK, f"{path}.lock"], text=True, **pipes)


async def test_this_version_and_the_released_one_keep_each_other_out(tmp_path):
    path = tmp_path / "test.db"
    with released_process(path) as old:
        assert old.stdout.readline() == "held\n"
        with pytest.raises(DatabaseInUse):
            await Database.open(path)
    database = await Database.open(path)
    with pytest.raises(DatabaseInUse):
        await Database.open(path)
    with released_process(path) as old:
        refusal = old.communicate()[1]
    await database.close()
    assert "database is locked" in refusal


@pytest.mark.parametrize("restart", [False, True])
async def test_erased_text_leaves_the_log_once_a_reader_lets_go(tmp_path, monkeypatch, restart):
    monkeypatch.setattr(module, "FIRST_SCRUB_PAUSE", 0)
    path, log = tmp_path / "test.db", tmp_path / "test.db-wal"
    database = await Database.open(path)
    try:
        await database.write(
            lambda db: db.exec_driver_sql("CREATE TABLE names AS SELECT 'Asha Rahman' AS name").close()
        )
        with closing(sqlite3.connect(path, isolation_level=None)) as backup:
            backup.executescript("BEGIN; SELECT * FROM names")
            await database.write(lambda db: db.exec_driver_sql("DELETE FROM names").rowcount)
            await database.scrub()
            if restart:
                await database.close()
                database = await Database.open(path)
            assert b"Asha Rahman" in log.read_bytes()
            backup.rollback()
            async with asyncio.timeout(10):
                while log.stat().st_size:
                    await database.read(lambda _db: None)
            assert b"Asha Rahman" not in path.read_bytes()
    finally:
        await database.close()


async def test_a_file_with_any_name_is_the_one_that_is_opened(tmp_path):
    path = tmp_path / "João's তাস #1 50%20?" / "29.db"
    for expected in (None, "kept"):
        database = await Database.open(path)
        assert await database.read(facts.get, "word") == expected
        await database.write(facts.put, "word", "kept")
        await database.close()
    assert list(tmp_path.rglob("*.db")) == [path]
