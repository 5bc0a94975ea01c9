"""The chore of backing up the database each day, and of deleting the backups of a week ago."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from bot.app.services import now
from bot.store import wiping
from bot.store.backup_file import BackupFailed
from bot.store.backup_folder import BackupFolder
from bot.store.errors import UNREACHABLE, DatabaseUnavailable, DatabaseUnreachable, NotSaved
from bot.store.location import Location
from bot.store.sqlite import faults

log = logging.getLogger(__name__)


class DailyBackups:
    """A backup has a thread and a connection of its own, so no move waits for it."""

    def __init__(self, database: Location, beside: Path) -> None:
        """They go in `backups/` beside that file, which is the database itself unless that is PostgreSQL."""
        self._database = database
        self._folder = BackupFolder(beside)
        self._wanted = isinstance(database, Path) or not wiping.is_wiped(self._folder.path)
        self._abandon = Event()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="backup")

    async def keep(self, next_round: float) -> None:
        if self._wanted:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._keep, now(), next_round)

    async def close(self) -> None:
        """Cut a backup short and wait for it. If its connection closed last, it would leave the write-ahead log."""
        self._abandon.set()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    def _keep(self, began: float, next_round: float) -> None:
        try:
            self._folder.delete_expired(by=began + next_round)  # first, to make room
            if file := self._folder.take_daily(self._database, began, self._abandon):
                log.info("Backed up the database to %s", file)
                self._folder.delete_expired(by=began + next_round)  # one may have been spared as the newest
        except OSError as error:
            fault = faults.diagnose(error, self._folder.new_file("daily", began))
            log.error("The backups could not be kept: %s", fault)
        except DatabaseUnreachable:
            raise NotSaved(UNREACHABLE) from None  # so that the chore is soon tried again
        except (BackupFailed, DatabaseUnavailable) as failure:
            if not self._abandon.is_set():
                log.error("The daily backup failed: %s", failure)
