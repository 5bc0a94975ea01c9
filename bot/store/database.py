"""The open database, of either kind. Queries run on its threads, so none of their work falls on the event loop."""

from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from bot.store.errors import DatabaseInUse, DatabaseUnavailable, NotSaved
from bot.store.sql import Connection, Work
from bot.store.sqlite.backend import Sqlite

__all__ = ["Database", "DatabaseInUse", "DatabaseUnavailable", "NotSaved"]

P = ParamSpec("P")
T = TypeVar("T")


class Backend(Protocol):
    """What each kind of database does in its own way."""

    async def read(self, query: Work[T]) -> T: ...
    async def write(self, change: Work[T]) -> T: ...
    async def flush(self) -> None: ...
    async def scrub(self) -> None: ...
    async def close(self) -> None: ...


class Database:
    """Runs plain functions of a `Connection`, each as one transaction."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._unsaved = 0

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open it, creating or migrating it as needed. Raises `DatabaseUnavailable`."""
        return cls(await Sqlite.open(path))

    async def close(self) -> None:
        await self._backend.close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query against one consistent snapshot."""
        return await self._backend.read(lambda db: query(db, *args, **kw))

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a change durably, all or nothing, even if the caller is cancelled. Raises `NotSaved`.

        The change may be rolled back and run again, so it must touch nothing but the database.
        """
        self._unsaved += 1
        try:
            return await self._backend.write(lambda db: change(db, *args, **kw))
        finally:
            self._unsaved -= 1

    async def saved(self) -> None:
        """Wait for the writes that have been asked for so far."""
        if self._unsaved:
            await self._backend.flush()

    async def scrub(self) -> None:
        """Clear away the old copies of erased rows, as far as the database allows."""
        await self._backend.scrub()
