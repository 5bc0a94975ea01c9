"""Putting a backup in place of the database, and keeping the database that gives way."""

import shutil
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from bot.app import services
from bot.app.mending import Mended, mend
from bot.features.privacy import erasures
from bot.features.privacy.erasures import Erasure
from bot.settings import Settings
from bot.store import backup_file, choosing, copying, deals, location, migrating
from bot.store.backup_file import JOURNALS, BackupFailed, beside
from bot.store.backup_folder import BackupFolder
from bot.store.location import Location
from bot.store.postgresql.url import Url
from bot.store.sqlite import faults, file


class Restored(NamedTuple):
    """What was done."""

    target: Location
    mended: Mended
    set_aside: Path | None
    knew_all_erasures: bool  # the database that gave way was sound, and had not been begun afresh


def restore(backup: Path, settings: Settings) -> Restored:
    """Raises `BackupFailed`, `DatabaseInUse` or `DatabaseUnavailable`, and then the database is as it was."""
    path, folder, now = settings.database_path.resolve(), BackupFolder(settings.database_path), services.now()
    _require_backup(backup, path, folder)
    target = _target(settings)
    with ExitStack() as stack:
        if isinstance(target, Path):
            stack.enter_context(closing(file.lock(path)))
        draft = stack.enter_context(backup_file.drafted(path))
        backup_file.snapshot(backup, mending := draft.with_name("mending.db"))
        server = None
        if isinstance(target, Url):
            if location.look(target).version:
                with location.connect(target, alone=True):  # commits any migration, so that it can be backed up
                    pass
            server = stack.enter_context(location.connect(target, alone=True))
        sound, damaged = _set_aside(target if server else path, folder, now)
        knew_all_erasures = sound is not None and _first_seed(mending) in (None, _first_seed(sound))
        others = [*(each.file for each in folder.kept()), *([path] if damaged else [])]
        with file.connect(mending) as db:
            mended = mend(db, [note for other in others for note in _erasures_in(other)], now)
            if server:
                copying.fill([db], server)
        if not server:
            backup_file.snapshot(mending, draft)  # which leaves no stray bytes of what was erased
            if damaged:
                _move(path, damaged)
            for leftover in beside(path, *JOURNALS, "-shm"):  # SQLite would play an old journal into the new file
                leftover.unlink(missing_ok=True)
            backup_file.put_in_place(draft, path)
    return Restored(target, mended, sound or damaged, knew_all_erasures)


def start_afresh(settings: Settings) -> tuple[Location, Path | None]:
    """Make a new database where there is none. Gives it, and the last backup, which the bot will now never delete."""
    target, folder = _target(settings), BackupFolder(settings.database_path)
    if location.look(target).version:
        raise BackupFailed(f"there is a database at {target}. Name another place in the settings.")
    last_backup = folder.newest_good()
    with backup_file.drafted(folder.path) as draft:
        with file.connect(new := draft.with_name("new.db")):
            pass
        restore(new, settings)  # so that it too reuses no id, and knows who has been erased
        return target, last_backup and last_backup.rename(last_backup.with_stem(f"{last_backup.stem}-kept"))


def _target(settings: Settings) -> Location:
    """Not `choosing.choose`, which refuses a database that is lost or damaged: that is when a host restores."""
    target = choosing.configured(settings)
    if isinstance(target, Url):
        choosing.require_no_rival(target, settings.database_path)
    return target


def _first_seed(backup: Path) -> str | None:
    """A database that has gone on from another has the same one, and one begun afresh does not."""
    with file.read(backup) as db:  # at whatever version, a newer one included
        return deals.first_seed(db)


def _erasures_in(other: Path) -> list[Erasure]:
    """None if it is too damaged to say. An older version's are read from a migrated copy."""
    with suppress(*file.ERRORS, BackupFailed), backup_file.drafted(other) as draft:
        with file.read(other) as db:
            if db.exec_driver_sql("PRAGMA user_version").scalar_one() >= migrating.LATEST:
                return erasures.notes(db)
        backup_file.snapshot(other, draft)
        with file.connect(draft) as db:
            return erasures.notes(db)
    return []


def _set_aside(live: Location, folder: BackupFolder, now: float) -> tuple[Path | None, Path | None]:
    """A backup of the database that gives way, or else where its damaged file is to go. Neither, if there is none."""
    if not (live.exists() and live.stat().st_size if isinstance(live, Path) else location.look(live).holds_data):
        return None, None
    try:
        backup_file.write(live, sound := folder.new_file("replaced", now))
    except BackupFailed as failure:
        if failure.cause is faults.Cause.DAMAGED and isinstance(live, Path):
            return None, folder.new_file("damaged", now)
        raise
    return sound, None


def _require_backup(backup: Path, live: Path, folder: BackupFolder) -> None:
    try:
        if not backup.is_file():
            newest = folder.newest_good()
            raise BackupFailed("there is no such file." + (f" The newest backup is {newest}." if newest else ""))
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
