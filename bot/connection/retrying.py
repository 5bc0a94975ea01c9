"""Background work that brings something up to date, and is tried again until it has."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import discord

from bot.connection import errors
from bot.downtime import Downtime
from bot.faults import traced
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]

_RETRY_SECONDS = (0, 6, 12, 30, 60, 120, 300)


class RetryingJob:
    """Runs its work once for any number of calls that pile up, and again after a failure that may pass."""

    def __init__(self, name: str) -> None:
        self.downtime = Downtime()
        self._name = name
        self._due = False
        self._closed = False
        self._failures = 0
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None

    def run_soon(self, work: Step, admit: Step | None = None) -> None:
        """Calls that come while `admit` is being awaited share the run that follows it."""
        self._due = True
        self._cancel_retry()
        if self._task is None and not self._closed:
            self._task = asyncio.create_task(self._run(work, admit), name=self._name)

    def close(self) -> None:
        self._closed = True
        self._cancel_retry()
        if self._task is not None and self._task is not asyncio.current_task():
            self._task.cancel()

    async def _run(self, work: Step, admit: Step | None) -> None:
        try:
            while self._due and not self._closed:
                if admit:
                    await admit()
                self._due = False
                self._cancel_retry()
                if (delay := await self._attempt(work)) == 0:
                    self._due = True
                elif delay:
                    self._retry = asyncio.get_running_loop().call_later(delay, self.run_soon, work, admit)
        finally:
            self._task = None

    async def _attempt(self, work: Step) -> float | None:
        """The seconds until the next attempt, if there is to be one."""
        began = time.monotonic()
        try:
            await work()
        except (*errors.FAILURES, NotSaved) as error:
            log.warning("%s failed: %s", self._name, errors.describe(error))
            if errors.is_transient(error) or isinstance(error, NotSaved):
                self.downtime.begin(began)
                self._failures += 1
                backoff = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS)) - 1]
                return error.retry_after if isinstance(error, discord.RateLimited) else backoff
        except Exception as error:
            log.error("%s failed: %s", self._name, traced(error))
        self._failures = 0
        self.downtime.end()
        return None

    def _cancel_retry(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
            self._retry = None


class TimedJob:
    """A `RetryingJob` whose work gives the time, by the wall clock, at which it is to run again."""

    def __init__(self, name: str, work: Callable[[], Awaitable[float | None]], now: Callable[[], float]) -> None:
        self._job = RetryingJob(name)
        self._work = work
        self._now = now
        self._alarm: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        self._job.run_soon(self._run)

    def close(self) -> None:
        self._job.close()
        self._cancel_alarm()

    async def _run(self) -> None:
        self.wake_at(await self._work())

    def wake_at(self, due: float | None) -> None:
        """In place of the time that was set before."""
        self._cancel_alarm()
        if due is not None and (wait := due - self._now()) > 0:
            self._alarm = asyncio.get_running_loop().call_later(wait + 0.01, self.wake)  # never a hair early
        elif due is not None:
            self.wake()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
