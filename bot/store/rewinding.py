"""Queries for turning a backup into the database again. They run on SQLite, which is what a backup is."""

from datetime import date
from typing import Any

from bot.store import schema
from bot.store.sql import Connection
from bot.store.sqlite import loading


def open_deals(db: Connection) -> set[tuple[Any, ...]]:
    """Each deal that is being played at an open table, as its table's id, its seed and its moves."""
    query = "SELECT id, seed, moves FROM tables JOIN deals ON table_id = id WHERE status = 'open' AND ended_at IS NULL"
    return set(map(tuple, db.execute(query)))


def open_states(db: Connection) -> set[tuple[Any, ...]]:
    return set(map(tuple, db.execute("SELECT id, state FROM tables WHERE status = 'open'")))


def open_days(db: Connection, today: date) -> set[tuple[Any, ...]]:
    """Each server's daily deals that can still be played: its id, the day, the secret, and every try so far."""
    days = db.execute("SELECT guild_id, day, secret FROM daily_days WHERE day >= :today", today=today.toordinal())
    tries = "SELECT id, moves FROM daily_tries WHERE guild_id = :guild AND day = :day"
    return {
        (guild, day, secret, frozenset(map(tuple, db.execute(tries, guild=guild, day=day))))
        for guild, day, secret in days.all()
    }


def first_seed(db: Connection) -> str | None:
    return db.execute("SELECT seed FROM deals ORDER BY table_id, number LIMIT 1").scalar()


def drop_day(db: Connection, guild_id: int, day: int) -> None:
    """With its tries. The next player to ask draws a new secret."""
    db.execute("DELETE FROM daily_days WHERE guild_id = :guild AND day = :day", guild=guild_id, day=day)


def drop_deal(db: Connection, table_id: int, number: int) -> None:
    db.execute("DELETE FROM deals WHERE table_id = :table AND number = :number", table=table_id, number=number)


def skip_used_ids(db: Connection, now: float) -> None:
    """Count on from the time in milliseconds, which is past any id that a button in Discord can carry.

    The database that gave out those ids may be lost, so it cannot be asked.
    """
    loading.count_on_from(db, {table.name: int(1000 * now) for table in schema.reflected(db)})
