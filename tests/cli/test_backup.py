import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.sqlite.file import inspect

LIVE = Path("twentynine.db")


@pytest.fixture
def running():
    """A connection to a live database, with a row that is still only in the write-ahead log."""
    database = asyncio.run(Database.open(LIVE))
    with closing(sqlite3.connect(LIVE, isolation_level=None)) as db:
        db.executescript("CREATE TABLE marks (mark); INSERT INTO marks VALUES ('committed')")
        yield db
    asyncio.run(database.close())


def make_accounts(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE accounts (balance)")


def test_the_copy_holds_what_was_committed_in_one_private_file(twentynine, running, tmp_path):
    assert twentynine("backup", "safe/copy.db").exit_code == 0
    running.execute("INSERT INTO marks VALUES ('later')")
    running.execute("BEGIN IMMEDIATE")
    running.execute("INSERT INTO marks VALUES ('half-written')")
    assert twentynine("backup", "safe/copy.db").exit_code == 0
    (copy,) = (tmp_path / "safe").iterdir()
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT mark FROM marks").fetchall() == [("committed",), ("later",)]
    assert inspect(copy) == inspect(LIVE)
    assert copy.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("twentynine.db", "is the live database"),
        ("link.db", "is the live database"),
        ("hard.db", "is the live database"),
        ("twentynine.db-wal", "a part of it"),
        ("twentynine.db.lock", "a part of it"),
        ("other-shard.db", "a database in use"),
        ("notes.txt", "is not a backup"),
        (".", "is a folder"),
        ("accounts.db", "is not a backup"),
        ("stopped-shard.db", "a bot has run on"),
        ("notes.txt/copy.db", "notes.txt is a file, where a folder must be"),
    ],
)
def test_nothing_else_is_overwritten(twentynine, running, tmp_path, target, cause):
    Path("link.db").symlink_to(LIVE)
    Path("hard.db").hardlink_to(LIVE)
    Path("notes.txt").write_text("mine")
    make_accounts("accounts.db")
    asyncio.run(asyncio.run(Database.open(Path("stopped-shard.db"))).close())
    other = asyncio.run(Database.open(Path("other-shard.db")))
    before = {file: (file.stat().st_ino, file.stat().st_size) for file in tmp_path.iterdir()}
    result = twentynine("backup", target)
    after = {file: (file.stat().st_ino, file.stat().st_size) for file in tmp_path.iterdir()}
    asyncio.run(other.close())
    assert cause in result.stderr
    assert (result.exit_code, after) == (1, before)


@pytest.mark.parametrize("damage", ["gone", "emptied", "header", "page", "another program's"])
def test_a_bad_database_does_not_replace_a_good_backup(twentynine, tmp_path, damage):
    asyncio.run(asyncio.run(Database.open(LIVE)).close())
    twentynine("backup", "copy.db")
    good, live = Path("copy.db").read_bytes(), LIVE.read_bytes()
    LIVE.write_bytes(
        {"header": b"x" * 100 + live[100:], "page": live[:8192] + b"x" * 4096 + live[12288:]}.get(damage, b"")
    )
    if damage == "gone":
        LIVE.unlink()
    if damage == "another program's":
        make_accounts(LIVE)
    result = twentynine("backup", "copy.db")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert Path("copy.db").read_bytes() == good
    assert not list(tmp_path.glob(".backup-*"))


def test_a_backup_made_by_the_first_release_is_replaced(twentynine, running):
    with closing(sqlite3.connect("monday.db")) as monday:
        running.backup(monday)
        monday.execute("PRAGMA journal_mode = DELETE")
    assert twentynine("backup", "monday.db").exit_code == 0


def test_no_stray_bytes_of_a_deleted_row_are_copied(twentynine, running):
    running.executescript("PRAGMA secure_delete = OFF; INSERT INTO marks VALUES ('Asha'); DELETE FROM marks")
    twentynine("backup", "copy.db")
    assert b"Asha" not in Path("copy.db").read_bytes()


async def test_a_match_plays_on_from_a_backup(twentynine, server, monkeypatch):
    await server.start(people=2, every_card=True)
    await server.play(until=lambda table: len(table.deal.tricks) >= 3)
    at_backup = server.state.deal
    monkeypatch.setenv("DATABASE_PATH", str(server.path))
    assert twentynine("backup", "copy.db").exit_code == 0
    await server.play(until=lambda table: len(table.deal.tricks) >= 5)

    server.path = server.path.with_name("copy.db")
    await server.restart()
    assert server.state.deal == at_backup
    await server.finish()
