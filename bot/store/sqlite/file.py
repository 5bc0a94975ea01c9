"""A database file: checking it, connecting to it, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import filelock
import sqlalchemy

from bot.store.errors import DatabaseInUse, DatabaseUnavailable
from bot.store.schema import MIGRATIONS
from bot.store.sql import Connection, Owner
from bot.store.sqlite import faults

APPLICATION_ID = 842609988
ERRORS = (sqlite3.Error, sqlalchemy.exc.DBAPIError, OSError)
CHECKED_AT_START = 32 * 2**20  # bytes; reading all of a larger file would keep every table waiting


def inspect(path: Path, *, starting: bool = False) -> int:
    """The file's schema version, 0 if it is new. Only reads, so it is safe while the bot runs."""
    try:
        if not path.exists():
            return 0
        with read_only(path) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
            too_large = starting and path.stat().st_size > CHECKED_AT_START
            damage = "ok" if too_large else db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except ERRORS as error:
        raise faults.diagnose(error, path).unavailable() from error
    if damage != "ok":
        raise faults.Fault(faults.Cause.DAMAGED, path, damage).unavailable()
    if version > len(MIGRATIONS):
        raise DatabaseUnavailable(
            f"The database {path} is from a newer version of Twenty-Nine and was left untouched. Upgrade the bot."
        )
    if not ours and not empty:
        raise DatabaseUnavailable(f"{path} is another program's database and was left untouched. Check DATABASE_PATH.")
    return version


def check_writable(path: Path) -> None:
    """Raises `DatabaseUnavailable` if a bot could not write here. It changes no data, and makes no database."""
    if fault := faults.obstacle(path):
        raise fault.unavailable()
    if inspect(path, starting=True):
        try:
            with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE")
        except ERRORS as error:
            raise faults.diagnose(error, path).unavailable() from error


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


@contextmanager
def read(path: Path) -> Iterator[Connection]:
    """A connection for this thread that leaves the file as it is, at whatever version."""
    with read_only(path) as driver, (db := adopt(driver)).core:
        yield db


@contextmanager
def connect(path: Path) -> Iterator[Connection]:
    """A connection for this thread, to a file that is created or migrated as needed. It takes no lock."""
    with closing(sqlite3.connect(path, isolation_level=None)) as driver:
        prepare(driver)
        db = adopt(driver)
        with db.core:
            yield db


def adopt(driver: sqlite3.Connection, owner: Owner | None = None) -> Connection:
    """Put SQLAlchemy over an open connection, which its opener still closes."""
    driver.text_factory = partial(str, encoding="utf-8", errors="replace")  # one garbled row fails no query for all
    engine = sqlalchemy.create_engine(
        "sqlite://", creator=lambda: driver, poolclass=sqlalchemy.StaticPool, hide_parameters=True
    )
    return Connection(engine.connect(), owner)


def prepare(driver: sqlite3.Connection) -> None:
    """Make a connection fit to write, and apply each missing migration in a transaction of its own."""
    driver.execute("PRAGMA journal_mode = WAL")
    driver.execute("PRAGMA synchronous = FULL")  # an answered move outlives a power cut
    driver.execute("PRAGMA secure_delete = ON")  # erased players do not linger in free pages
    version = driver.execute("PRAGMA user_version").fetchone()[0]
    for number, file in enumerate(MIGRATIONS[version:], version + 1):
        driver.executescript(f"BEGIN;\n{file.read_text(encoding='utf-8')}\nPRAGMA user_version = {number};\nCOMMIT;")
    driver.execute("PRAGMA foreign_keys = ON")


def lock(path: Path) -> filelock.ReadWriteLock:
    """An exclusive lock on a file beside the database. The system frees it however the process ends.

    This kind is held through SQLite, as version 1.0.0's is. A `FileLock` and that one would not see each other.
    """
    # SQLite would open a file that it may not write, and fail only later. A full disk is left to show itself.
    if (fault := faults.obstacle(path)) and fault.cause is not faults.Cause.FULL:
        raise fault.unavailable()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held = filelock.ReadWriteLock(f"{path.resolve()}.lock", blocking=False, is_singleton=False)
        held.acquire_write()
    except filelock.Timeout:
        raise DatabaseInUse(f"The database {path} is in use by another Twenty-Nine bot. Stop that one first.") from None
    except (*ERRORS, ValueError) as error:  # the last is filelock's, for a read-only file
        if (fault := faults.diagnose(error, path)).cause is faults.Cause.DAMAGED:
            raise DatabaseUnavailable(f"{path}.lock is damaged. It holds no data, so delete it.") from error
        raise fault.unavailable() from error
    return held
