"""A PostgreSQL server: connecting to it, and bringing our schema there up to date.

Nothing outlasts a transaction, be it a setting, a lock or a prepared statement. So a pooler may stand in between.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader
from sqlalchemy import inspect, select
from sqlalchemy.schema import CreateSchema

from bot.store import migrating
from bot.store.errors import DatabaseUnavailable
from bot.store.postgresql import faults, processes
from bot.store.postgresql.url import Url
from bot.store.schema import METADATA
from bot.store.shards import Shards
from bot.store.sql import Connection, Owner

SCHEMA = "twentynine"
OLDEST_SERVER = 12
SNAPSHOT = "ISOLATION LEVEL REPEATABLE READ READ ONLY"

_SAMPLE_NAME = "João আশা आशा 🃏"


class _PlainNumbers(Loader):
    """Gives a sum or a mean as SQLite does, and not as a `Decimal`."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


def engine_options(url: Url, owner: Owner) -> dict[str, Any]:
    """For either kind of engine. The driver begins no transaction by itself: `begin` gives the SQL that does."""
    adapters = AdaptersMap(psycopg.adapters)
    adapters.register_loader("numeric", _PlainNumbers)
    return {
        "url": "postgresql+psycopg://",
        "connect_args": {**url.with_defaults(), "autocommit": True, "prepare_threshold": None, "context": adapters},
        "execution_options": {"owner": owner},
        "hide_parameters": True,
        "use_native_hstore": False,
    }


def begin(mode: str = "", **settings: str) -> str:
    changes = (f"SET LOCAL {name} = '{value}'" for name, value in {"search_path": SCHEMA, **settings}.items())
    return "; ".join([f"BEGIN {mode}", *changes])


@contextmanager
def read(url: Url) -> Iterator[Connection]:
    """One moment of the database, at whatever version, for this thread. Raises `DatabaseUnavailable`."""
    with _transaction(url, begin(SNAPSHOT)) as db:
        yield db


@contextmanager
def connect(url: Url, *, alone: bool = False) -> Iterator[Connection]:
    """One transaction, on a schema that is made or migrated as needed. If `alone`, no bot may run on it meanwhile."""
    with _transaction(url, begin(lock_timeout="2s")) as db:
        if version_of(db) < migrating.LATEST:
            require_fit(db)
            _migrate(db)
        if alone:
            processes.take_over(db, Shards())
        yield db


def rehearse(url: Url) -> None:
    """Try all that a bot would need here, and roll it back. Raises `DatabaseUnavailable`."""
    with _transaction(url, begin(lock_timeout="2s")) as db:
        require_fit(db)
        if not version_of(db):
            _migrate(db)
        require_rights(db)
        db.rollback()


def require_fit(db: Connection) -> None:
    """Raises `DatabaseUnavailable` if the server is too old. It also tries a name in every script that players use."""
    if (version := int((db.dialect.server_version_info or (0,))[0])) < OLDEST_SERVER:
        raise DatabaseUnavailable(f"PostgreSQL {version} is too old. Upgrade it to {OLDEST_SERVER} or later.")
    db.execute(select(sqlalchemy.literal(_SAMPLE_NAME)))


def require_rights(db: Connection) -> None:
    """Try each kind of statement on each table, changing nothing."""
    found = inspect(db).get_table_names(SCHEMA)
    trials = (
        f"INSERT INTO {table} SELECT * FROM {table} WHERE false; DELETE FROM {table} WHERE false; "
        f"SELECT FROM {table} WHERE false FOR UPDATE;"
        for table in (*METADATA.tables, processes.PROCESSES.name)
        if table in found
    )
    db.exec_driver_sql("".join(trials))


def version_of(db: Connection) -> int:
    """The schema's version, 0 if there is none. Raises `DatabaseUnavailable` for one that is too new."""
    found = inspect(db).get_table_names(SCHEMA)
    mark = next((name for name in (migrating.ALEMBIC_VERSION.name, "schema_version") if name in found), None)
    if mark is None:
        return 0
    version = int(db.exec_driver_sql(f"SELECT * FROM {SCHEMA}.{mark}").scalar_one())
    if version > migrating.LATEST:
        raise DatabaseUnavailable(
            "The PostgreSQL database is from a newer version of Twenty-Nine and was left untouched. Upgrade the bot."
        )
    return version


@contextmanager
def _transaction(url: Url, beginning: str) -> Iterator[Connection]:
    engine = sqlalchemy.create_engine(**engine_options(url, Owner()), poolclass=sqlalchemy.NullPool)
    try:
        with engine.begin() as db:
            db.exec_driver_sql(beginning)
            yield db
    except sqlalchemy.exc.DBAPIError as error:
        if not isinstance(error.orig, psycopg.Error) or isinstance(error, sqlalchemy.exc.IntegrityError):
            raise
        raise faults.unavailable(error, url) from None


def _migrate(db: Connection) -> None:
    """It never changes the schema under a running bot."""
    processes.take_startup_lock(db)
    version = version_of(db)  # another process may have had the lock first
    if not version:
        if not inspect(db).has_schema(SCHEMA):  # a user may be given one, and no right to make it
            db.execute(CreateSchema(SCHEMA))
        processes.PROCESSES.create(db)
        migrating.create(db)
    elif version < migrating.LATEST:
        processes.take_over(db, Shards())
        migrating.upgrade(db, version)
