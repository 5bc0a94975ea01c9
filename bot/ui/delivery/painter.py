"""Running a paint function whenever something has changed, merging changes that pile up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.faults import traced
from bot.store.database import NotSaved
from bot.ui.delivery import errors

log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]

_RETRY_SECONDS = (0, 6, 12, 30, 60, 120, 300)


class Painter:
    """Has a task, and a hold on its owner, only while there is something to paint."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._dirty = False
        self._closed = False
        self._failures = 0
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def refresh(self, admit: Step, paint: Step) -> None:
        self._dirty = True
        self._cancel_retry()
        if self._task is None and not self._closed:
            self._task = asyncio.create_task(self._run(admit, paint), name=self._name)

    def close(self) -> None:
        self._closed = True
        self._cancel_retry()
        if self._task is not None and self._task is not asyncio.current_task():
            self._task.cancel()

    async def _run(self, admit: Step, paint: Step) -> None:
        try:
            while self._dirty and not self._closed:
                await admit()
                self._dirty = False
                self._cancel_retry()
                await self._attempt(admit, paint)
        finally:
            self._task = None

    async def _attempt(self, admit: Step, paint: Step) -> None:
        try:
            await paint()
            self._failures = 0
        except (*errors.FAILURES, NotSaved) as error:
            log.warning("%s was not drawn: %s", self._name, errors.describe(error))
            if errors.is_passing(error) or isinstance(error, NotSaved):
                self._try_later(admit, paint)
        except Exception as error:
            log.error("%s was not drawn: %s", self._name, traced(error))

    def _try_later(self, admit: Step, paint: Step) -> None:
        delay = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
        self._failures += 1
        if delay:
            self._retry = asyncio.get_running_loop().call_later(delay, self.refresh, admit, paint)
        else:
            self._dirty = True

    def _cancel_retry(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
            self._retry = None
