"""The backups that are made unasked, in `backups/` beside the database. Only the newest good one outlives a week."""

import os
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from threading import Event
from typing import NamedTuple

from bot.store import backup_file, location
from bot.store.backup_file import BackupFailed
from bot.store.errors import DatabaseUnavailable
from bot.store.location import Location
from bot.store.sqlite.faults import Cause, Fault

DAY = 24 * 60 * 60
WEEK = 7 * DAY
SPARE_BYTES = 16 * 2**20  # left for the games, since a backup must not be what fills the disk

_STAMP = "%Y-%m-%d-%H%M%S"
_ENDING = r"-(\d{4}-\d\d-\d\d-\d{6})-(daily|schema-\d+|replaced|damaged)\.db"


class KeptBackup(NamedTuple):
    """A backup, and the time and the occasion that its name gives."""

    taken_at: float
    occasion: str
    file: Path


class BackupFolder:
    """Any file there with another kind of name is the host's own, and is left alone."""

    def __init__(self, database: Path) -> None:
        self._database = Path(os.path.realpath(database))
        self.path = self._database.with_name("backups")

    def kept(self) -> list[KeptBackup]:
        """Oldest first."""
        pattern = re.compile(re.escape(self._database.stem) + _ENDING)
        names = filter(None, (pattern.fullmatch(file.name) for file in self.path.glob("*.db")))
        return sorted(KeptBackup(_time_of(name[1]), name[2], self.path / name[0]) for name in names)

    def newest_good(self) -> Path | None:
        """The newest that could be restored."""
        for each in reversed(self.kept()):
            with suppress(DatabaseUnavailable):
                if each.occasion != "damaged" and location.look(each.file).version:
                    return each.file
        return None

    def new_file(self, occasion: str, now: float) -> Path:
        stamps = (datetime.fromtimestamp(second, UTC).strftime(_STAMP) for second in count(int(now)))
        files = (self.path / f"{self._database.stem}-{stamp}-{occasion}.db" for stamp in stamps)
        return next(file for file in files if not os.path.lexists(file))

    def take_daily(self, source: Location, now: float, abandon: Event) -> Path | None:
        """None if this UTC day has had its backup. Raises `BackupFailed`."""
        if any(each.occasion == "daily" and each.taken_at // DAY == now // DAY for each in self.kept()):
            return None
        return self._take(source, "daily", now, abandon)

    def take_before_migration(self, version: int) -> Path:
        """It takes the place of any other of this version, so that a start that keeps failing fills no disk."""
        occasion = f"schema-{version}"
        superseded = [each for each in self.kept() if each.occasion == occasion]
        taken = self._take(self._database, occasion, time.time())
        for each in superseded:
            each.file.unlink()
        return taken

    def delete_expired(self, by: float) -> None:
        """Delete what will be a week old by then, but for the newest good one, and a killed process's drafts."""
        expired = [each for each in self.kept() if each.taken_at + WEEK <= by]
        spared = self.newest_good() if expired else None
        for each in expired:
            if each.file != spared:
                for file in backup_file.beside(each.file, *backup_file.JOURNALS, "-shm", ""):
                    file.unlink(missing_ok=True)
        for folder in (self.path, self.path.parent):
            for draft in folder.glob(f"{backup_file.DRAFTS}*/{backup_file.DRAFT}"):
                if draft.stat().st_mtime + DAY < time.time():
                    shutil.rmtree(draft.parent)

    def _take(self, source: Location, occasion: str, now: float, abandon: Event | None = None) -> Path:
        if isinstance(source, Path) and not source.exists():  # SQLite itself would go on writing to the deleted file
            raise BackupFailed(Fault(Cause.MOVED, self._database))
        disk = next(each for each in (self.path, *self.path.parents) if each.exists())
        if (lacking := _room_for(source) + SPARE_BYTES - shutil.disk_usage(disk).free) > 0:
            raise BackupFailed(f"the disk that holds {disk} is too full. Free {lacking // 2**20 + 1} MB or more there.")
        file = self.new_file(occasion, now)
        backup_file.write(source, file, abandon)
        return file


def _room_for(source: Location) -> int:
    if isinstance(source, Path):
        return source.stat().st_size
    with location.read(source) as db:  # it is copied to a file, and that to the backup
        return 2 * int(db.exec_driver_sql("SELECT pg_database_size(current_database())").scalar_one())


def _time_of(stamp: str) -> float:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()
