"""Checking a database file, and bringing it up to date with the numbered migrations."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot import DATA

APPLICATION_ID = 842609988
MIGRATIONS = sorted((DATA / "migrations").glob("*.sql"))
CHECKED_AT_START = 32 * 2**20  # bytes; reading all of a larger file would keep every table waiting


class DatabaseUnavailable(Exception):
    """The database cannot be used. The text is one line for the host."""


def inspect(path: Path, *, starting: bool = False) -> int:
    """The file's schema version, 0 if it is new. Only reads, so it is safe while the bot runs."""
    if not path.exists():
        return 0
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
            too_large = starting and path.stat().st_size > CHECKED_AT_START
            damage = "ok" if too_large else db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.OperationalError as error:
        raise DatabaseUnavailable(f"The database {path} cannot be read ({error}). Check DATABASE_PATH.") from error
    except sqlite3.DatabaseError as error:
        damage = str(error)
    if damage != "ok":
        cause = " ".join(damage.split())
        raise DatabaseUnavailable(f"The database {path} is damaged ({cause}) and was left untouched. Restore a backup.")
    if version > len(MIGRATIONS):
        raise DatabaseUnavailable(
            f"The database {path} is from a newer version of Twenty-Nine and was left untouched. Upgrade the bot."
        )
    if not ours and not empty:
        raise DatabaseUnavailable(f"{path} is another program's database and was left untouched. Check DATABASE_PATH.")
    return version


def migrate(db: sqlite3.Connection) -> None:
    """Apply each missing migration in a transaction of its own."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    for number, file in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN;\n{file.read_text(encoding='utf-8')}\nPRAGMA user_version = {number};\nCOMMIT;")
