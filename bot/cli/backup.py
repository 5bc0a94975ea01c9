"""`twentynine backup`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop


def backup(file: Annotated[Path, typer.Argument(help="Where to write it. An older backup there is replaced.")]) -> None:
    """Copy the database to FILE. The copy is consistent even while games are being played."""
    from bot.store import backup_file, choosing, location
    from bot.store.errors import DatabaseUnavailable
    from bot.store.sqlite import faults

    settings, target = settings_or_stop(), Path(os.path.realpath(file))
    try:
        source = choosing.choose(settings)
        source = source.resolve() if isinstance(source, Path) else source
        if not location.look(source).version:
            stop(f"There is no database at {source}. Run this in the bot's folder, with the bot's settings.")
        if objection := _objection(settings.database_path.resolve(), target):
            stop(objection)
        backup_file.write(source, target)
    except (OSError, DatabaseUnavailable, backup_file.BackupFailed) as error:
        cause = faults.diagnose(error, Path(error.filename or target)) if isinstance(error, OSError) else error
        stop(f"Could not back up to {file}: {cause} Nothing was changed.")
    typer.echo(f"Backed up {source} to {target} ({target.stat().st_size:,} bytes).")


def _objection(live: Path, target: Path) -> str | None:
    from bot.store.backup_file import JOURNALS, beside, is_backup, is_ours

    if target.is_dir():
        return f"{target} is a folder. Name a file, such as {target / 'backup.db'}."
    if target in beside(live, "", *JOURNALS, "-shm", ".lock") or (
        target.exists() and live.exists() and target.samefile(live)
    ):
        return f"{target} is the live database, or a part of it. Choose another name."
    # SQLite would play a journal that it found beside the new file into it.
    if any(journal.exists() for journal in beside(target, *JOURNALS)):
        return f"{target} is a database in use, not a backup. Choose another name."
    if not target.exists() or (target.is_file() and (target.stat().st_size == 0 or is_backup(target))):
        return None
    if target.is_file() and is_ours(target):
        return f"{target} is a database that a bot has run on, not a backup. Choose another name, or remove it first."
    return f"{target} exists and is not a backup of Twenty-Nine's. Choose another name, or remove it first."
