"""Telling those who asked that someone in their server is looking for players, and not too often."""

from collections.abc import Collection

from sqlalchemy import func, select

from bot.people import Person
from bot.store import people, servers
from bot.store.schema import PEOPLE, PREFERENCES, SERVERS, UNLISTED
from bot.store.sql import Connection

COOLDOWN_SECONDS = 60 * 60
MOST_CALLED = 50  # a plain message holds 2000 characters


def enlist(db: Connection, guild_id: int, person: Person) -> None:
    servers.ensure(db, guild_id)
    people.remember(db, guild_id, [person])


def call(db: Connection, guild_id: int, busy: Collection[int], now: float) -> list[int]:
    """Those to ping, if the last call was long enough ago."""
    last = db.scalar(select(SERVERS.c.called_at).filter_by(guild_id=guild_id))
    if last is not None and now < last + COOLDOWN_SECONDS:
        return []
    departed = select(UNLISTED.c.user_id).filter_by(guild_id=guild_id, why="departed")
    asked = db.scalars(
        select(PEOPLE.c.user_id)
        .join(PREFERENCES, PREFERENCES.c.user_id == PEOPLE.c.user_id)
        .where(PEOPLE.c.guild_id == guild_id, PREFERENCES.c.calls == 1, PEOPLE.c.user_id.not_in(departed))
        .order_by(func.random())
    )
    if called := [user_id for user_id in asked if user_id not in busy][:MOST_CALLED]:
        db.execute(SERVERS.update().filter_by(guild_id=guild_id).values(called_at=now))
    return called
