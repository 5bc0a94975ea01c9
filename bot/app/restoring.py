"""Putting a backup in place of the database, and keeping the database that gives way."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.app import services
from bot.app.mending import Mended, mend
from bot.store import backup_file
from bot.store.backup_file import JOURNALS, BackupFailed, beside
from bot.store.backup_folder import BackupFolder
from bot.store.sqlite import faults, file


class Restored(NamedTuple):
    """What was done."""

    mended: Mended
    set_aside: Path | None


def restore(backup: Path, database: Path) -> Restored:
    """Raises `BackupFailed`, `DatabaseInUse` or `DatabaseUnavailable`, and then the database is as it was."""
    live, folder, now = database.resolve(), BackupFolder(database), services.now()
    _require_backup(backup, live, folder)
    with closing(file.lock(database)), backup_file.drafted(live) as draft:
        backup_file.snapshot(backup, draft)
        others = [each.file for each in folder.kept()]
        sound = damaged = None
        if live.exists() and live.stat().st_size:
            try:
                backup_file.write(live, aside := folder.new_file("replaced", now))
                sound = aside
            except BackupFailed as failure:
                if failure.cause is not faults.Cause.DAMAGED:
                    raise
                damaged = folder.new_file("damaged", now)
        mended = mend(draft, sound, [*others, live] if damaged else others, now)
        if damaged:
            _move(live, damaged)
        for leftover in beside(live, *JOURNALS, "-shm"):  # SQLite would play an old journal into the new file
            leftover.unlink(missing_ok=True)
        backup_file.put_in_place(draft, live)
    return Restored(mended, sound or damaged)


def _require_backup(backup: Path, live: Path, folder: BackupFolder) -> None:
    try:
        if not backup.is_file():
            kept = [each.file for each in folder.kept() if each.occasion != "damaged"]
            raise BackupFailed("there is no such file." + (f" The newest backup is {kept[-1]}." if kept else ""))
        if live.exists() and backup.samefile(live):
            raise BackupFailed("that is the database itself. Name a backup.")
        if not backup_file.is_ours(backup):
            raise BackupFailed("that is not a backup of Twenty-Nine's.")
    except OSError as error:
        raise BackupFailed(faults.diagnose(error, backup)) from error
    file.inspect(backup, starting=True)


def _move(database: Path, to: Path) -> None:
    """Byte for byte and with its journal, for whoever tries to recover it."""
    to.parent.mkdir(exist_ok=True)
    for old, new in zip(beside(database, "", *JOURNALS), beside(to, "", *JOURNALS), strict=True):
        if old.exists():
            shutil.move(old, new)
