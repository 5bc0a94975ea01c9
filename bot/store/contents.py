"""Whether a database holds anything, and whether that has since been moved to another."""

from sqlalchemy import literal, select

from bot.store import facts
from bot.store.errors import DatabaseUnavailable
from bot.store.schema import PREFERENCES, SERVERS
from bot.store.sql import Connection

_MOVED = "moved_to"


def holds_data(db: Connection) -> bool:
    """All but personal settings hangs from a server."""
    return any(db.scalar(select(literal(1)).select_from(table).limit(1)) for table in (SERVERS, PREFERENCES))


def moved_to(db: Connection) -> str | None:
    return facts.get(db, _MOVED)


def mark_moved(db: Connection, to: object) -> None:
    facts.put(db, _MOVED, str(to))


def unmark(db: Connection) -> None:
    facts.drop(db, _MOVED)


def require_current(db: Connection, name: object) -> None:
    if to := moved_to(db):
        raise stale(name, to)


def stale(name: object, moved: str) -> DatabaseUnavailable:
    return DatabaseUnavailable(
        f"The data in {name} was moved to {moved}, so this copy is stale. Set DATABASE_URL to that or, "
        "if it is a file, set DATABASE_PATH and unset DATABASE_URL."
    )
