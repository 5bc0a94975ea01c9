"""Group commit: changes that pile up while the disk is busy share the next transaction, and so its one sync."""

import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

Work = Callable[[sqlite3.Connection], T]
_Waiting = tuple[Work[Any], Future[Any]]


class Commits:
    """A queue of changes. They are committed in the order of arrival, and one that fails takes no other with it."""

    def __init__(self) -> None:
        self._waiting: deque[_Waiting] = deque()

    def add(self, change: Work[T]) -> Work[T]:
        """Queue a change, and give the function for the writer's thread that sees it through."""
        outcome: Future[T] = Future()
        self._waiting.append((change, outcome))

        def see_through(db: sqlite3.Connection) -> T:
            if not outcome.done():
                _commit(db, [self._waiting.popleft() for _ in range(len(self._waiting))])
            return outcome.result()

        return see_through


def transaction(begin: str, work: Work[T], db: sqlite3.Connection) -> T:
    db.execute(begin)
    with db:
        return work(db)


def is_busy(error: Exception) -> bool:
    """Whether it says that another connection holds the lock."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _commit(db: sqlite3.Connection, group: list[_Waiting]) -> None:
    try:
        results = transaction("BEGIN IMMEDIATE", lambda db: [change(db) for change, _outcome in group], db)
    except Exception as error:
        for change, outcome in group:
            if len(group) == 1 or is_busy(error):  # each alone would only wait for the lock again
                outcome.set_exception(error)
            else:
                _commit(db, [(change, outcome)])
    else:
        for (_change, outcome), result in zip(group, results, strict=True):
            outcome.set_result(result)
