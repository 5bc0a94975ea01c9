"""The numbered migrations, and what they have made.

The first three are SQLite's alone, and PostgreSQL starts from a baseline equal to them. Each later one is run on both,
so its types are TEXT, BIGINT and DOUBLE PRECISION. A key that counts up is `INTEGER PRIMARY KEY AUTOINCREMENT`.
"""

import sqlalchemy

from bot import DATA
from bot.store.sql import Connection

MIGRATIONS = sorted((DATA / "migrations").glob("*.sql"))


def reflected(db: Connection) -> list[sqlalchemy.Table]:
    """Every table, each after those that it refers to."""
    found = sqlalchemy.MetaData()
    found.reflect(db.core)
    return found.sorted_tables
