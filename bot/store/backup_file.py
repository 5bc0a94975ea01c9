"""A backup: one SQLite file of ours, with nothing beside it, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from bot.store import copying
from bot.store.location import Location
from bot.store.sqlite import faults
from bot.store.sqlite.file import APPLICATION_ID, ERRORS, read_only

DRAFTS, DRAFT = ".backup-", "draft.db"  # an unfinished backup: how its folder's name begins, and its own
JOURNALS = ("-wal", "-journal")

_STEPS, _SYNC_BYTES = 5000, 2**20  # the first is of SQLite's virtual machine: some thousand rows

# Places in the header, from https://www.sqlite.org/fileformat.html
_MAGIC, _JOURNAL_MODE, _APPLICATION = slice(0, 16), slice(18, 19), slice(68, 72)


class BackupFailed(Exception):
    """Nothing was changed. The text ends a sentence for the host."""

    def __init__(self, reason: faults.Fault | str) -> None:
        super().__init__(str(reason))
        self.cause = reason.cause if isinstance(reason, faults.Fault) else None


def is_ours(file: Path) -> bool:
    """Not for a file that this process has open, since closing any handle drops all of its locks."""
    header = _header(file)
    return header[_MAGIC] == b"SQLite format 3\0" and int.from_bytes(header[_APPLICATION]) == APPLICATION_ID


def is_backup(file: Path) -> bool:
    """A database that a bot has run on is marked as having a write-ahead log, and a backup is not."""
    return is_ours(file) and _header(file)[_JOURNAL_MODE] == b"\1"


def beside(database: Path, *endings: str) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in endings]


def write(source: Location, target: Path, abandon: Event | None = None) -> None:
    """Back up a database, which may be in use. Raises `BackupFailed`, or for PostgreSQL `DatabaseUnavailable`.

    Setting `abandon` makes it fail soon.
    """

    def go_on(_done: int, _of: int) -> None:
        if abandon and abandon.is_set():
            raise BackupFailed("it was abandoned.")

    with drafted(target) as draft:
        if not isinstance(source, Path):
            copying.copy(source, copied := draft.with_name("copied.db"), go_on)
            source = copied
        snapshot(source, draft, abandon)
        put_in_place(draft, target)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """An empty private file on the target's disk, so that a failure spares what is at the target."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFTS) as folder:
            draft = Path(folder, DRAFT)
            draft.touch(mode=0o600)  # it holds the cards of deals in progress
            yield draft
    except ERRORS as error:
        raise BackupFailed(faults.diagnose(error, target)) from error


def snapshot(source: Path, draft: Path, abandon: Event | None = None) -> None:
    """Copy one moment of the source, and prove the copy sound. Copying rows and not pages leaves erased ones behind."""
    with _syncing(draft, abandon) as sync:
        try:
            _ask(source, sync, "VACUUM INTO ?", str(draft))
        except sqlite3.Error as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise  # the source is only read
            raise BackupFailed(faults.diagnose(error, source)) from error
        if not is_ours(draft):
            raise BackupFailed(f"{source} is not a Twenty-Nine database.")
        if (damage := _ask(draft, sync, "PRAGMA integrity_check(1)")) != ["ok"]:
            raise BackupFailed(faults.Fault(faults.Cause.DAMAGED, source, damage[0]))


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(target)


def _ask(file: Path, now_and_then: Callable[[], bool], statement: str, *values: str) -> list[str]:
    with read_only(file) as db:
        db.set_progress_handler(now_and_then, _STEPS)
        return [row[0] for row in db.execute(statement, values)]


@contextmanager
def _syncing(draft: Path, abandon: Event | None) -> Iterator[Callable[[], bool]]:
    """Gives a progress handler that syncs the draft as it grows. One large sync would hold up every move's."""
    synced = 0
    with draft.open("ab") as opened:

        def sync() -> bool:
            nonlocal synced
            if (size := os.fstat(opened.fileno()).st_size) > synced + _SYNC_BYTES:
                os.fsync(opened.fileno())
                synced = size
            return abandon is not None and abandon.is_set()

        yield sync


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_APPLICATION.stop)
