"""Group commit: changes that pile up while the disk is busy share the next transaction, and so its one sync."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from bot.store.errors import Blocked
from bot.store.sql import Work

T = TypeVar("T")

_Waiting = tuple[Work[Any], Future[Any]]


class Commits:
    """A queue of changes. They are committed in the order of arrival, and one that fails takes no other with it."""

    def __init__(self, transact: Callable[[Work[list[Any]]], list[Any]]) -> None:
        self._transact = transact
        self._waiting: deque[_Waiting] = deque()

    def add(self, change: Work[T]) -> Future[T]:
        """Queue a change. Nothing can cancel it."""
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()
        self._waiting.append((change, outcome))
        return outcome

    def see_through(self, outcome: Future[T]) -> T:
        """On the writer's thread: commit all that are waiting, unless this one went with an earlier group."""
        if not outcome.done():
            self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return outcome.result()

    def _commit(self, group: list[_Waiting]) -> None:
        try:
            results = self._transact(lambda db: [change(db) for change, _outcome in group])
        except Exception as error:
            for change, outcome in group:
                if len(group) == 1 or isinstance(error, Blocked):  # each alone would only wait again
                    outcome.set_exception(error)
                else:
                    self._commit([(change, outcome)])
        else:
            for (_change, outcome), result in zip(group, results, strict=True):
                outcome.set_result(result)
