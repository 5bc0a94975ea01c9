"""Calling players to a lobby: who has asked to be told, and how often a server may call."""

from collections.abc import Collection

from sqlalchemy import func, select

from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store import people, servers
from bot.store.schema import PEOPLE, PREFERENCES, SERVERS, UNLISTED
from bot.store.sql import Connection

COOLDOWN_SECONDS = 15 * 60
MOST_CALLED = 50  # a plain message holds 2000 characters


def enlist(db: Connection, guild_id: int, person: Person) -> None:
    servers.ensure(db, guild_id)
    people.remember(db, guild_id, [person])


def call(db: Connection, guild_id: int, seated: Collection[int], has_role: bool, now: float) -> list[int]:
    """Those to ping beside the server's role. It starts the cooldown, or raises `Refusal`."""
    last = db.scalar(select(SERVERS.c.called_at).filter_by(guild_id=guild_id))
    if last is not None and now < last + COOLDOWN_SECONDS:
        again = f"<t:{last + COOLDOWN_SECONDS:.0f}:R>"
        raise Refusal(N_("Players have just been called. You can call them again {when}."), when=again)
    departed = select(UNLISTED.c.user_id).filter_by(guild_id=guild_id, why="departed")
    asked = db.scalars(
        select(PEOPLE.c.user_id)
        .join(PREFERENCES, PREFERENCES.c.user_id == PEOPLE.c.user_id)
        .where(PEOPLE.c.guild_id == guild_id, PREFERENCES.c.calls == 1, PEOPLE.c.user_id.not_in(departed))
        .order_by(func.random())
    )
    called = [user_id for user_id in asked if user_id not in seated][:MOST_CALLED]
    if not called and not has_role:
        raise Refusal(N_("Nobody else here has asked to be called. Members can in `/29 settings`."))
    db.execute(SERVERS.update().filter_by(guild_id=guild_id).values(called_at=now))
    return called
