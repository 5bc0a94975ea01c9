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

_NEARLY_FULL = 2**16  # bytes; SQLite's index of its log alone takes half of that
_ENDINGS = ("", "-wal", "-shm", ".lock")


class Cause(Enum):
    """Each finishes the sentence "The database cannot be used: …" for the host."""

    FULL = "the disk that holds {place} is full. Free some space there."
    TOO_LARGE = "{place} has reached this process's limit on the size of a file. Raise it (ulimit -f, or LimitFSIZE)."
    READ_ONLY = "{place} is on a read-only disk. Mount it for writing, or choose another place."
    FORBIDDEN = "this user lacks permission for {place}. Change its owner (chown) or its mode (chmod)."
    NO_FOLDER = "the folder {place} is missing. Mount its disk, or make it."
    FOLDER = "{place} is a folder, where a file must be. Name a file, or move that folder away."
    NOT_A_FOLDER = "{place} is a file, where a folder must be. Choose another place, or move that file away."
    MOVED = "{place} was moved or deleted while in use. Stop the bot, then put it back or run twentynine restore."
    LOCKED = "another program has locked {place}. Close that program, such as a database browser."
    DAMAGED = "{place} is damaged ({error}). Run twentynine restore with a backup."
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
}


def explain(error: BaseException, path: Path) -> str:
    """The end of a sentence for the host, and a sentence with the remedy."""
    cause, place = diagnose(error, path)
    return cause.value.format(place=place, error=" ".join(str(error).split()))


def diagnose(error: BaseException, path: Path) -> tuple[Cause, Path]:
    """The cause, and the file or folder that is at fault."""
    path, code = Path(os.path.realpath(path)), getattr(error, "sqlite_errorcode", 0)
    if code & 0xFF in _CERTAIN:
        return _CERTAIN[code & 0xFF], path
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return Cause.MOVED, path
    if found := obstacle(path):
        return found
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return _BY_ERRNO[error.errno], Path(error.filename or path)
    if not path.parent.exists():
        return Cause.NO_FOLDER, path.parent
    return _LIKELY.get(code & 0xFF, Cause.UNKNOWN), path


def obstacle(path: Path) -> tuple[Cause, Path] | None:
    """What would stop a database from being made or written here, as far as looking can tell."""
    # os.path's tests, unlike Path's, do not raise for a folder that may not be entered.
    folder = next(each for each in path.parents if os.path.exists(each))  # noqa: PTH110
    files = [Path(name) for name in (f"{path}{ending}" for ending in _ENDINGS) if os.path.exists(name)]  # noqa: PTH110
    if not folder.is_dir():
        return Cause.NOT_A_FOLDER, folder
    for file in files:
        if file.is_dir():
            return Cause.FOLDER, file
    if limit := _limit_reached(folder, files):
        return limit
    for place, needed in ((folder, os.W_OK | os.X_OK), *((file, os.R_OK | os.W_OK) for file in files)):
        if not os.access(place, needed):
            return Cause.FORBIDDEN, place
    return (Cause.FULL, folder) if shutil.disk_usage(folder).free < _NEARLY_FULL else None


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
