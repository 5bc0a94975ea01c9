"""The chore of backing up the SQLite file each day, and of deleting the backups of a week ago."""

import asyncio
import logging
from pathlib import Path
from threading import Event

from bot.app.services import now
from bot.store.backup_file import BackupFailed
from bot.store.backup_folder import BackupFolder
from bot.store.sqlite import faults

log = logging.getLogger(__name__)


async def keep_backups(database: Path, next_round: float, *, in_use: bool) -> None:
    """It has a thread and a connection of its own, so no move waits for it. A file not `in_use` gets no new backup."""
    abandon = Event()
    try:
        await asyncio.to_thread(_keep, BackupFolder(database), now(), next_round, in_use, abandon)
    finally:
        abandon.set()  # or a large backup would hold up the bot's stop


def _keep(folder: BackupFolder, began: float, next_round: float, in_use: bool, abandon: Event) -> None:
    try:
        folder.delete_expired(by=began + next_round)  # even if no new one can be made: the privacy page promises it
        if in_use and (file := folder.take_daily(began, abandon)):
            log.info("Backed up the database to %s", file)
    except OSError as error:
        log.error("The backups could not be kept: %s", faults.diagnose(error, folder.new_file("daily", began)))
    except BackupFailed as failure:
        if not abandon.is_set():
            log.error("The daily backup failed: %s", failure)
