"""Where a database is, and connecting to it from a thread, as the commands do.

PostgreSQL's driver is imported only when it is needed, so a host on SQLite neither waits for it nor depends on it.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store import contents
from bot.store.postgresql.url import Url
from bot.store.sql import Connection
from bot.store.sqlite import file

Location = Path | Url


class Found(NamedTuple):
    """What is at a location."""

    version: int = 0  # of the schema; 0 if there is none
    holds_data: bool = False
    moved_to: str | None = None

    @property
    def live(self) -> bool:
        return self.holds_data and not self.moved_to


def parse(text: str) -> Location:
    """A path, unless it has a scheme. Raises `DatabaseUnavailable`."""
    return Url.parse(text) if "://" in text else Path(text).expanduser()


def read(location: Location) -> AbstractContextManager[Connection]:
    """One moment of the database, at whatever version, for this thread."""
    if isinstance(location, Url):
        from bot.store.postgresql import server

        return server.read(location)
    return file.read(location)


@contextmanager
def connect(location: Location, *, alone: bool = False) -> Iterator[Connection]:
    """One transaction for this thread, on a database that is made or migrated as needed.

    If `alone`, it raises `DatabaseInUse` while a bot runs there, and none can start until the block ends.
    """
    with ExitStack() as stack:
        if isinstance(location, Url):
            from bot.store.postgresql import server

            yield stack.enter_context(server.connect(location, alone=alone))
        else:
            if alone:
                stack.enter_context(closing(file.lock(location)))
            yield stack.enter_context(file.connect(location))


def look(location: Location) -> Found:
    """It changes nothing. Raises `DatabaseUnavailable`."""
    if isinstance(location, Url):
        from bot.store.postgresql import server

        with server.read(location) as db:
            return _found(db, version) if (version := server.version_of(db)) else Found()
    if not (version := file.inspect(location, starting=True)):
        return Found()
    with file.read(location) as db:
        return _found(db, version)


def _found(db: Connection, version: int) -> Found:
    return Found(version, contents.holds_data(db), contents.moved_to(db))
