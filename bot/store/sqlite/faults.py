"""Why a database file cannot be opened or written, and the remedy.

SQLite's words mislead: "unable to open database file" and "disk I/O error" each have many causes, a full disk among
them. So the file and its folder are looked at too.
"""

import errno
import os
import shutil
import sqlite3
import sys
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from bot.store import errors
from bot.store.errors import Blocked, DatabaseUnavailable, NotSaved

_NEARLY_FULL = 2**16  # bytes; SQLite's index of its log alone takes half of that
_ENDINGS = ("", "-wal", "-shm", ".lock")


class Cause(Enum):
    """In the words for the host."""

    FULL = "the disk that holds {place} is full. Free some space there."
    TOO_LARGE = "{place} has reached this process's limit on the size of a file. Raise it (ulimit -f, or LimitFSIZE)."
    READ_ONLY = "{place} is on a read-only disk. Mount it for writing, or choose another place."
    FORBIDDEN = "this user lacks permission for {place}. Change its owner (chown) or its mode (chmod)."
    NO_FOLDER = "the folder {place} is missing and cannot be made. Mount its disk, or make it for this user."
    FOLDER = "{place} is a folder, where a file must be. Name a file, or move that folder away."
    NOT_A_FOLDER = "{place} is a file, where a folder must be. Choose another place, or move that file away."
    MOVED = "{place} was moved or deleted while in use. Stop the bot, then put it back or restore a backup."
    LOCKED = "another program has locked {place}. Close that program, such as a database browser."
    DAMAGED = "{place} is damaged ({error}). Restore a backup: twentynine restore FILE."
    NO_HANDLES = "this process has too many files open. Raise its limit (ulimit -n, or LimitNOFILE)."
    FAILING = "the disk failed to read or write {place} ({error}). Check the disk, and use a local one."
    UNKNOWN = "{place} gave an unexpected error ({error}). Run twentynine doctor."


_BY_ERRNO = {
    errno.ENOSPC: Cause.FULL,
    errno.EDQUOT: Cause.FULL,
    errno.EFBIG: Cause.TOO_LARGE,
    errno.EROFS: Cause.READ_ONLY,
    errno.EACCES: Cause.FORBIDDEN,
    errno.EPERM: Cause.FORBIDDEN,
    errno.EMFILE: Cause.NO_HANDLES,
    errno.ENFILE: Cause.NO_HANDLES,
    errno.EIO: Cause.FAILING,
}
_CERTAIN = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_BUSY: Cause.LOCKED,
    sqlite3.SQLITE_CORRUPT: Cause.DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.DAMAGED,
}
_LIKELY = {
    sqlite3.SQLITE_IOERR: Cause.FAILING,
    sqlite3.SQLITE_READONLY: Cause.FORBIDDEN,
    sqlite3.SQLITE_PERM: Cause.FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: Cause.FAILING,
}
_FOR_PLAYERS = {
    Cause.LOCKED: errors.LOCKED,
    Cause.DAMAGED: errors.DAMAGED,
    Cause.FULL: errors.FULL,
    Cause.TOO_LARGE: errors.FULL,
    Cause.READ_ONLY: errors.FORBIDDEN,
    Cause.FORBIDDEN: errors.FORBIDDEN,
}


class Fault(NamedTuple):
    """A cause, and the file or folder that is at fault. As text it ends a sentence, and adds one with the remedy."""

    cause: Cause
    place: Path
    error: object = ""

    def __str__(self) -> str:
        return self.cause.value.format(place=self.place, error=" ".join(str(self.error).split()))

    def unavailable(self) -> DatabaseUnavailable:
        return DatabaseUnavailable(f"The database cannot be used: {self}")

    def refusal(self) -> NotSaved:
        """For a player, who is told no path."""
        refusal = (Blocked if self.cause is Cause.LOCKED else NotSaved)(_FOR_PLAYERS.get(self.cause, errors.FAILING))
        refusal.for_host = str(self.unavailable())
        return refusal


def diagnose(error: BaseException, path: Path) -> Fault:
    """The cause is `UNKNOWN` if nothing is wrong with the file, as when a statement is at fault."""
    error = getattr(error, "orig", error)  # from under SQLAlchemy's
    code, resolved = getattr(error, "sqlite_errorcode", 0) & 0xFF, Path(os.path.realpath(path))
    if code in _CERTAIN:
        return Fault(_CERTAIN[code], resolved, error)
    if (code in _LIKELY or not code) and (found := obstacle(path)):
        return found
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return Fault(_BY_ERRNO[error.errno], Path(error.filename or resolved), error.strerror)
    return Fault(_LIKELY.get(code, Cause.UNKNOWN), resolved, error)


def obstacle(path: Path) -> Fault | None:
    """What would stop a database from being made or written here, as far as looking can tell."""
    exists, resolved = os.path.exists, Path(os.path.realpath(path))  # Path's own raises in a forbidden folder
    if any(os.path.lexists(each) and not exists(each) for each in path.parents):  # a link to a disk that is not there
        return Fault(Cause.NO_FOLDER, resolved.parent)
    folder = next((each for each in resolved.parents if exists(each)), resolved)
    files = [Path(name) for name in (f"{resolved}{ending}" for ending in _ENDINGS) if exists(name)]
    if not folder.is_dir():
        return Fault(Cause.NOT_A_FOLDER, folder)
    for file in files:
        if file.is_dir():
            return Fault(Cause.FOLDER, file)
    if limit := _limit_reached(folder, files):
        return Fault(*limit)
    if folder != resolved.parent and os.access(folder, os.X_OK) and not os.access(folder, os.W_OK):
        return Fault(Cause.NO_FOLDER, resolved.parent)
    for place, needed in ((folder, os.W_OK | os.X_OK), *((file, os.R_OK | os.W_OK) for file in files)):
        if not os.access(place, needed):
            return Fault(Cause.FORBIDDEN, place)
    return Fault(Cause.FULL, folder) if shutil.disk_usage(folder).free < _NEARLY_FULL else None


def _limit_reached(folder: Path, files: list[Path]) -> tuple[Cause, Path] | None:
    if sys.platform == "win32":
        return None
    import resource

    disk, (largest, _hard) = os.statvfs(folder), resource.getrlimit(resource.RLIMIT_FSIZE)
    if disk.f_flag & os.ST_RDONLY:
        return Cause.READ_ONLY, folder
    if disk.f_files and not disk.f_favail:  # room for bytes, but not for one more file
        return Cause.FULL, folder
    too_large = (file for file in files if largest != resource.RLIM_INFINITY and file.stat().st_size >= largest)
    return next(((Cause.TOO_LARGE, file) for file in too_large), None)
