"""Where a database is, and which of the two that the settings can name is the one to use.

PostgreSQL's driver is imported only when it is needed, so a host on SQLite neither waits for it nor depends on it.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.settings import Settings
from bot.store import contents
from bot.store.errors import DatabaseUnavailable
from bot.store.postgresql.url import Url, is_url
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


class Choice(NamedTuple):
    """The database to use, and what its host should be told if that is not the one in `DATABASE_URL`."""

    location: Location
    advice: str | None = None


def parse(text: str) -> Location:
    return Url.parse(text) if is_url(text) else Path(text).expanduser()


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


def choose(settings: Settings) -> Choice:
    """PostgreSQL if it is named, unless that would leave the file's data behind. Raises `DatabaseUnavailable`."""
    path, text = settings.database_path, settings.database_url.get_secret_value() if settings.database_url else ""
    if not is_url(text):
        return Choice(path, f"DATABASE_URL is not PostgreSQL's, so the data is kept in {path}." if text else None)
    in_file = look(path)
    try:
        url = Url.parse(text)
        on_server = look(url)
    except DatabaseUnavailable as unavailable:
        if in_file.live:  # it was never moved, so the URL may well be another program's
            return Choice(path, f"Keeping to {path}, which holds the data. DATABASE_URL is not used: {unavailable}")
        raise
    if in_file.live and on_server.live:
        raise DatabaseUnavailable(f"Both {path} and {url} hold data. Unset DATABASE_URL, or move the file away.")
    if in_file.live:
        how = f"To move to PostgreSQL, stop the bot and run: twentynine copy {path} DATABASE_URL"
        return Choice(path, f"Keeping to {path}, which holds the data. {'' if on_server.moved_to else how}".strip())
    if on_server.moved_to:
        raise contents.stale(url, on_server.moved_to)
    if in_file.moved_to and not on_server.version:
        raise DatabaseUnavailable(f"The data was moved to {in_file.moved_to}, and {url} has none. Check DATABASE_URL.")
    return Choice(url)


def _found(db: Connection, version: int) -> Found:
    return Found(version, contents.holds_data(db), contents.moved_to(db))
