"""The backups that the bot makes by itself."""

import asyncio
import gzip
import os
import sqlite3
from contextlib import closing

import pytest

from bot.app.daily_backups import DailyBackups
from bot.app.housekeeping import ROUND_SECONDS
from bot.store import backup_folder
from bot.store.backup_folder import DAY, WEEK, BackupFolder
from bot.store.database import Database, DatabaseUnavailable
from bot.store.sqlite.file import inspect
from tests.store.released.write import KEPT

pytestmark = pytest.mark.sqlite_only


def holding(folder, text):
    return [file for file in folder.path.iterdir() if text.encode() in file.read_bytes()]


async def test_a_week_is_kept_and_erased_data_leaves_within_it(server):
    folder = BackupFolder(server.path)
    await server.start()
    await server.play()
    await server.restart(down=DAY)
    await server.restart()
    assert [each.occasion for each in folder.kept()] == ["daily", "daily"]
    now = server.env.now().timestamp()
    for occasion in ("schema-3", "replaced", "damaged"):
        folder.new_file(occasion, now).write_text("asha")
    (folder.path / "monday.db").write_text("the host's own")
    assert len(holding(folder, "asha")) == 4

    panel = (await server.privacy(server.host)).response
    await server.tap(server.host, "ask", panel)
    await server.tap(server.host, "erase", panel)
    for _round in range(int(WEEK / ROUND_SECONDS)):
        await server.env.advance_time(ROUND_SECONDS)
    assert holding(folder, "asha") == []
    assert [inspect(each.file) for each in folder.kept()] == [inspect(server.path)] * 7
    assert (folder.path / "monday.db").exists()


async def test_a_backup_never_fills_the_disk_and_the_newest_good_one_stays(server, monkeypatch, expected_errors):
    folder = BackupFolder(server.path)
    for _day in range(2):
        await server.restart(down=DAY)
    _oldest, good, spoilt = (each.file for each in folder.kept())
    spoilt.write_bytes(spoilt.read_bytes()[:10_000])
    expected_errors.append("is too full. Free")
    with monkeypatch.context() as full:
        full.setattr(backup_folder, "SPARE_BYTES", 2**60)
        await server.restart(down=9 * DAY)
        assert [each.file for each in folder.kept()] == [good]
    await server.restart()
    assert [each.file == good for each in folder.kept()] == [False]


async def test_a_stop_during_a_backup_leaves_no_draft_and_no_log(tmp_path):
    path = tmp_path / "29.db"
    database, backups, folder = await Database.open(path), DailyBackups(path, path), BackupFolder(path)
    keeping = asyncio.create_task(backups.keep(ROUND_SECONDS))
    while not (keeping.done() or folder.path.exists()):  # noqa: ASYNC110 - the thread gives no other sign
        await asyncio.sleep(0)
    keeping.cancel()
    await backups.close()
    drafts = list(folder.path.glob(".backup-*"))
    await database.close()
    assert not drafts
    assert not path.with_name("29.db-wal").exists()


def test_a_draft_that_a_killed_process_left_is_deleted(tmp_path):
    folder = BackupFolder(tmp_path / "29.db")
    drafts = _new, old = [folder.path / f".backup-{name}" / "draft.db" for name in ("new", "old")]
    for draft in drafts:
        draft.parent.mkdir(parents=True)
        draft.touch()
    os.utime(old, (0, 0))
    folder.delete_expired(by=0)
    assert [draft.parent.exists() for draft in drafts] == [True, False]


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "29.db"
    path.write_bytes(gzip.decompress((KEPT / "1.0.0.db.gz").read_bytes()))
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.iterdump())


async def test_a_database_is_backed_up_before_it_is_migrated(released):
    before = dump(released)
    for _start in range(2):
        await (await Database.open(released)).close()
    (kept,) = BackupFolder(released).kept()
    assert (kept.occasion, inspect(kept.file), dump(kept.file)) == ("schema-3", 3, before)


async def test_without_that_backup_it_is_not_migrated(released):
    BackupFolder(released).path.touch()
    with pytest.raises(DatabaseUnavailable, match=r"not upgraded.*backups is a file, where a folder must be"):
        await Database.open(released)
    assert inspect(released) == 3
