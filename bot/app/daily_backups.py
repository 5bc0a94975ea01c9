"""The chore of backing up the SQLite file each day, and of deleting the backups of a week ago."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from bot.app.services import now
from bot.store.backup_file import BackupFailed
from bot.store.backup_folder import BackupFolder
from bot.store.sqlite import faults

log = logging.getLogger(__name__)


class DailyBackups:
    """A backup has a thread and a connection of its own, so no move waits for it."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._abandon = Event()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="backup")

    async def keep(self, next_round: float, *, in_use: bool) -> None:
        """A file not `in_use` gets no new backup."""
        await asyncio.get_running_loop().run_in_executor(
            self._thread, _keep, BackupFolder(self._database), now(), next_round, in_use, self._abandon
        )

    async def close(self) -> None:
        """Cut a backup short and wait for it. If its connection closed last, it would leave the write-ahead log."""
        self._abandon.set()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)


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
