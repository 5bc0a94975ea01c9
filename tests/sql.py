"""Looking into a database from outside the bot. The proof of an install uses it, so it needs no test tool."""

import sqlite3
from contextlib import closing
from pathlib import Path


def sql(location, statement, *values):
    """One statement, with a ? for each value."""
    if not isinstance(location, Path):
        from standin import postgresql

        return postgresql.query(location, statement, *values)
    with closing(sqlite3.connect(location)) as db, db:
        return db.execute(statement, values).fetchall()
