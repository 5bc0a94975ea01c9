"""A database file: checking it, connecting to it, and bringing it up to date."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import filelock
import sqlalchemy
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.pool import ConnectionPoolEntry

from bot.store import migrating
from bot.store.errors import DatabaseInUse, DatabaseUnavailable
from bot.store.sql import Connection, Owner
from bot.store.sqlite import faults

APPLICATION_ID = 842609988  # "29AD", so that another program's database is never mistaken for ours
OLDEST_LIBRARY = (3, 35)  # for RETURNING
ERRORS = (sqlite3.Error, sqlalchemy.exc.DBAPIError, OSError)
CHECKED_AT_START = 32 * 2**20  # bytes; reading all of a larger file would keep every table waiting
FOR_WRITING = (
    "journal_mode = WAL",
    "synchronous = FULL",  # an answered move outlives a power cut
    "secure_delete = ON",  # erased players do not linger in free pages
    "foreign_keys = ON",
)


def inspect(path: Path, *, starting: bool = False) -> int:
    """The file's schema version, 0 if it is new. Only reads, so it is safe while the bot runs."""
    if sqlite3.sqlite_version_info < OLDEST_LIBRARY:
        raise DatabaseUnavailable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later. Install a newer Python."
        )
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
    if version > migrating.LATEST:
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
    return closing(sqlite3.connect(f"{_uri(path)}?mode=ro", uri=True))


@contextmanager
def read(path: Path) -> Iterator[Connection]:
    """One moment of the file, at whatever version, for this thread."""
    with _transaction(path, "ro", ()) as db:
        yield db


@contextmanager
def connect(path: Path) -> Iterator[Connection]:
    """One transaction for this thread, on a file that is made or migrated as needed. It takes no lock."""
    # With foreign keys on, a migration that rebuilds a table would delete all that refers to it.
    with _transaction(path, "rwc", (*FOR_WRITING, "foreign_keys = OFF")) as db:
        if (version := db.exec_driver_sql("PRAGMA user_version").scalar_one()) < migrating.LATEST:
            if version:
                migrating.upgrade(db, version)
            else:
                migrating.create(db)
            db.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            db.exec_driver_sql(f"PRAGMA user_version = {migrating.LATEST}")  # where every release looks for it
    with _transaction(path, "rw", FOR_WRITING) as db:
        yield db


def url(path: Path, driver: str, mode: str) -> sqlalchemy.URL:
    """The mode is SQLite's: only "rwc" makes a file that is not there."""
    query = {"mode": mode, "uri": "true"}
    return sqlalchemy.URL.create(f"sqlite+{driver}", database=_uri(path), query=query)


def set_up(pragmas: Sequence[str], connection: DBAPIConnection, entry: ConnectionPoolEntry) -> None:
    """For an engine's "connect" event."""
    assert entry.driver_connection is not None
    entry.driver_connection.text_factory = partial(str, encoding="utf-8", errors="replace")  # a garbled row fails alone
    with closing(connection.cursor()) as cursor:
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")


def _uri(path: Path) -> str:
    """SQLite takes no host in one, so a Windows share's is made part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())


@contextmanager
def _transaction(path: Path, mode: str, pragmas: Sequence[str]) -> Iterator[Connection]:
    engine = sqlalchemy.create_engine(
        url(path, "pysqlite", mode),
        connect_args={"isolation_level": None},  # the driver's own BEGIN would leave out reads and changes of schema
        execution_options={"owner": Owner()},
        hide_parameters=True,
        poolclass=sqlalchemy.NullPool,
    )
    sqlalchemy.event.listen(engine, "connect", partial(set_up, pragmas))
    with engine.begin() as db:
        db.exec_driver_sql("BEGIN")
        yield db


def lock(path: Path) -> filelock.ReadWriteLock:
    """An exclusive lock on a file beside the database. The system frees it however the process ends.

    Every version must take the same kind, or an upgrade would not wait for the bot that it replaces.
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
