"""`run` and `doctor` name the true cause of each fault of the database's file, and its remedy."""

import asyncio
import os
import resource
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.store.database import Database
from standin import TOKEN

LIVE = Path("data/29.db")
NOBODY = 65534


@pytest.fixture(autouse=True)
def _a_database(twentynine, monkeypatch):
    """In a folder that another user can reach, which pytest's is not."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        monkeypatch.setenv("DATABASE_PATH", str(LIVE))
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        asyncio.run(asyncio.run(Database.open(LIVE)).close())
        yield


@contextmanager
def unprivileged():
    """Root is refused nothing."""
    if os.getuid() != 0:
        yield
        return
    for path in (Path(), *Path().rglob("*")):
        os.chown(path, NOBODY, -1)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


def check_both_say(twentynine, *words):
    for command, status in (("run", 78), ("doctor", 1)):
        result = twentynine(command)
        assert result.exit_code == status
        assert any(all(word in line for word in words) for line in result.output.splitlines()), result.output


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("data", "data is a folder, where a file must be"),
        ("data/29.db/29.db", "29.db is a file, where a folder must be"),
        ("link/29.db", "unmounted is missing"),
    ],
)
def test_a_wrong_place(twentynine, monkeypatch, path, cause):
    Path("link").symlink_to("unmounted")
    monkeypatch.setenv("DATABASE_PATH", path)
    check_both_say(twentynine, cause)


@pytest.mark.parametrize(
    ("place", "mode", "path", "cause"),
    [
        ("data", 0o500, LIVE, "/data. Change its owner"),
        ("data", 0o000, LIVE, "/data. Change its owner"),
        (LIVE, 0o400, LIVE, "/29.db. Change its owner"),
        (LIVE, 0o000, LIVE, "/29.db. Change its owner"),
        (f"{LIVE}.lock", 0o400, LIVE, "/29.db.lock. Change its owner"),
        ("data", 0o500, "data/new/29.db", "/new is missing and cannot be made"),
    ],
)
def test_no_permission(twentynine, monkeypatch, place, mode, path, cause):
    for command in ("run", "doctor"):  # for their imports, which the other user may not be able to read
        twentynine(command)
    monkeypatch.setenv("DATABASE_PATH", str(path))
    with unprivileged():
        Path(place).chmod(mode)
        check_both_say(twentynine, cause)


def test_a_lock_of_another_programs(twentynine):
    with closing(sqlite3.connect(LIVE)) as browser:
        browser.execute("BEGIN IMMEDIATE")
        assert "another program has locked" in twentynine("doctor").output


def test_damage(twentynine):
    LIVE.write_bytes(LIVE.read_bytes()[:10_000])
    check_both_say(twentynine, "29.db is damaged", "twentynine restore")


def test_a_damaged_lock_is_not_taken_for_a_damaged_database(twentynine):
    Path(f"{LIVE}.lock").write_text("garbage" * 100)
    assert "29.db.lock is damaged. It holds no data" in twentynine("run").output


def test_a_limit_on_the_size_of_files(twentynine):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        check_both_say(twentynine, "limit on the size of a file", "ulimit -f")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_sqlite_that_is_too_old(twentynine, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    check_both_say(twentynine, "needs 3.35 or later")
