"""Single values that the bot keeps about itself."""

from sqlalchemy import select

from bot.store.schema import FACTS
from bot.store.sql import Connection
from bot.store.sql import put as put_row


def get(db: Connection, name: str) -> str | None:
    return db.execute(select(FACTS.c.value).filter_by(name=name)).scalar()


def put(db: Connection, name: str, value: str) -> None:
    put_row(db, FACTS, {"name": name, "value": value})


def drop(db: Connection, name: str) -> None:
    db.execute(FACTS.delete().filter_by(name=name))


def try_writing(db: Connection) -> None:
    """It changes nothing, and fails where a change would be locked out or forbidden."""
    drop(db, "")
