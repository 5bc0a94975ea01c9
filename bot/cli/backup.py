"""`twentynine backup`."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop

_SQLITE_HEADER = b"SQLite format 3\0"
_JOURNALS = ("-wal", "-journal")


def backup(file: Annotated[Path, typer.Argument(help="Where to write it. An older backup there is replaced.")]) -> None:
    """Copy the database to FILE. The copy is consistent even while games are being played."""
    live = settings_or_stop().database_path.resolve()
    try:
        target = file.resolve()
        if objection := _objection(live, target):
            stop(objection)
        _copy(live, target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        stop(f"Could not back up {live} to {file}: {cause}. Nothing was changed.")
    typer.echo(f"Backed up {live} to {target} ({target.stat().st_size:,} bytes).")


def _objection(live: Path, target: Path) -> str | None:
    if not live.is_file() or live.stat().st_size == 0:
        return f"There is no database at {live}. Run this in the bot's folder, or set DATABASE_PATH."
    if target.is_dir():
        return f"{target} is a folder. Name a file, such as {target / 'backup.db'}."
    if not target.parent.is_dir():
        return f"The folder {target.parent} does not exist. Make it first."
    if target in _beside(live, *_JOURNALS, "-shm", ".lock") or (target.exists() and target.samefile(live)):
        return f"{target} is the live database, or a part of it. Choose another name."
    # SQLite would play a journal that it found beside the new file into it.
    if any(journal.exists() for journal in _beside(target, *_JOURNALS)):
        return f"{target} is a database in use, not a backup. Choose another name."
    if target.exists() and not (target.is_file() and _header(target) in (_SQLITE_HEADER, b"")):
        return f"{target} exists and is not a backup. Choose another name, or remove it first."
    return None


def _beside(database: Path, *endings: str) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in endings]


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(len(_SQLITE_HEADER))


def _copy(live: Path, target: Path) -> None:
    """Write beside the target and rename when the copy is proved sound, so that a failure spares an older backup."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)  # it holds the cards of deals in progress
        with (
            closing(sqlite3.connect(f"{live.as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.execute("BEGIN")
            # Takes the snapshot now. If the file is locked this gives up in time, where `backup` would wait for ever.
            source.execute("SELECT count(*) FROM sqlite_master")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
            if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
