"""Calling players to a lobby: who has asked to be told, and how often a server may call."""

from collections.abc import Collection

from bot.i18n import N_, Refusal
from bot.store import people, servers
from bot.store.people import Person
from bot.store.sql import Connection

COOLDOWN_SECONDS = 15 * 60
MOST_CALLED = 50  # a plain message holds 2000 characters


def enlist(db: Connection, guild_id: int, person: Person) -> None:
    servers.ensure(db, guild_id)
    people.remember(db, guild_id, [person])


def call(db: Connection, guild_id: int, seated: Collection[int], has_role: bool, now: float) -> list[int]:
    """Those to ping beside the server's role. It starts the cooldown, or raises `Refusal`."""
    last = db.execute("SELECT called_at FROM servers WHERE guild_id = :guild", guild=guild_id).scalar()
    if last is not None and now < last + COOLDOWN_SECONDS:
        again = f"<t:{last + COOLDOWN_SECONDS:.0f}:R>"
        raise Refusal(N_("Players have just been called. You can call them again {when}."), when=again)
    asked = db.execute(
        "SELECT user_id FROM people JOIN preferences USING (user_id) WHERE guild_id = :guild AND chosen LIKE :calls "
        "AND user_id NOT IN (SELECT user_id FROM unlisted WHERE guild_id = :guild AND why = 'departed') "
        "ORDER BY random()",
        guild=guild_id,
        calls='%"calls":true%',
    )
    called = [user_id for user_id in asked.scalars() if user_id not in seated][:MOST_CALLED]
    if not called and not has_role:
        raise Refusal(N_("Nobody else here has asked to be called. Members can in `/29 settings`."))
    db.execute("UPDATE servers SET called_at = :now WHERE guild_id = :guild", now=now, guild=guild_id)
    return called
