"""Waking the director whenever an event has changed, one of its tables has ended, or a time has come."""

from collections.abc import Callable
from functools import partial

from bot.connection.retrying import TimedJob
from bot.features.events.director import Director
from bot.features.events.registry import EventKey, Events
from bot.tables.registry import Ended, Tables


class Scheduler:
    """Keeps one job for each unfinished event."""

    def __init__(self, events: Events, tables: Tables, director: Director, now: Callable[[], float]) -> None:
        self._director = director
        self._now = now
        self._jobs: dict[EventKey, TimedJob] = {}
        self._closed = False
        events.on_change.append(self._wake)
        events.on_put_away.append(self._drop)
        tables.on_end.append(self._table_ended)

    def close(self) -> None:
        self._closed = True
        for job in self._jobs.values():
            job.close()

    def _wake(self, key: EventKey) -> None:
        if not self._closed:
            if key not in self._jobs:
                self._jobs[key] = TimedJob(f"Running event {key[1]}", partial(self._director.advance, key), self._now)
            self._jobs[key].wake()

    def _drop(self, key: EventKey) -> None:
        if job := self._jobs.pop(key, None):
            job.close()

    def _table_ended(self, ended: Ended) -> None:
        for key in [key for key in self._jobs if key[1] == ended.event_id]:
            self._wake(key)
