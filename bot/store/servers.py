"""Each scope's settings, and forgetting one that has removed the bot or fallen out of use.

A scope is a server, or a conversation under its channel's id.
"""

from collections.abc import Set

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, select

from bot.server_config import ServerConfig
from bot.store.schema import SERVERS
from bot.store.sql import Connection, execute_each, owner_of, put, upsert

UNUSED_DAYS = 180  # until a scope that the bot is not a member of is forgotten


_CONFIG = TypeAdapter(ServerConfig)


def ours(db: Connection, guild_id: ColumnElement[int] = SERVERS.c.guild_id) -> ColumnElement[bool]:
    """The condition that a server is on this process's shards."""
    return owner_of(db).shards.covering(guild_id)


def ensure(db: Connection, guild_id: int) -> None:
    """Give the server its row, which all its other data hangs from."""
    db.execute(upsert(db, SERVERS).values(guild_id=guild_id).on_conflict_do_nothing())


def load_config(db: Connection, guild_id: int) -> ServerConfig:
    config = db.scalar(select(SERVERS.c.config).filter_by(guild_id=guild_id))
    return ServerConfig() if config is None else _CONFIG.validate_json(config)


def save_config(db: Connection, guild_id: int, config: ServerConfig) -> None:
    put(db, SERVERS, {"guild_id": guild_id, "config": _CONFIG.dump_json(config).decode()})


def known(db: Connection) -> list[int]:
    return list(db.scalars(select(SERVERS.c.guild_id)))


def chosen_channels(db: Connection) -> dict[int, tuple[int, ...]]:
    """The channels of each server that allows tables only in some."""
    rows = db.execute(select(*SERVERS.c["guild_id", "config"]).where(SERVERS.c.config != "{}"))
    return {guild_id: channels for guild_id, config in rows if (channels := _CONFIG.validate_json(config).channels)}


def note_welcome(db: Connection, guild_id: int, joined_at: float) -> bool:
    """Whether the bot had yet to greet the server since it joined."""
    ensure(db, guild_id)
    due = SERVERS.c.welcomed_at.is_(None) | (SERVERS.c.welcomed_at < joined_at)
    return bool(
        db.execute(SERVERS.update().filter_by(guild_id=guild_id).where(due).values(welcomed_at=joined_at)).rowcount
    )


def note_commands_only(db: Connection, guild_id: int) -> None:
    """A command has come from a server that the bot is not in. A removal would have taken the commands too."""
    put(db, SERVERS, {"guild_id": guild_id, "commands_only": True, "removed_at": None, "used_at": None})


def note_use(db: Connection, scopes: Set[int], now: float) -> None:
    """These are conversations, or servers where people bring their own installs. The bot's absence is no removal."""
    in_use = {"commands_only": True, "removed_at": None, "used_at": now}
    put(db, SERVERS, *({"guild_id": each, **in_use} for each in scopes))


def mark_unused(db: Connection, now: float) -> None:
    """Make those that nobody has used for long due for `forget_removed`."""
    unused = SERVERS.c.used_at <= now - UNUSED_DAYS * 24 * 60 * 60
    db.execute(SERVERS.update().filter_by(commands_only=1).where(unused).values(removed_at=0))


def mark_removed(db: Connection, absent: Set[int], now: float) -> None:
    """Of this process's servers, exactly these are without the bot. Each keeps the time when that was noticed."""
    ids = select(SERVERS.c.guild_id)
    marked = set(db.scalars(ids.where(SERVERS.c.removed_at.is_not(None) | (SERVERS.c.commands_only == 1), ours(db))))
    fresh = set(db.scalars(ids.where(SERVERS.c.used_at > now - 60)))  # these may be newer than the list
    rows = ({"server": each, "removed_at": now if each in absent else None} for each in (marked ^ absent) - fresh)
    execute_each(db, SERVERS.update().filter_by(guild_id=bindparam("server")).values(commands_only=0), rows)


def removed_before(db: Connection, before: float) -> set[int]:
    return set(db.scalars(select(SERVERS.c.guild_id).where(SERVERS.c.removed_at <= before, ours(db))))


def forget_removed(db: Connection, before: float) -> list[int]:
    """Delete everything about the servers that removed the bot before this time, and give their ids."""
    gone = SERVERS.delete().where(SERVERS.c.removed_at <= before, ours(db))
    return list(db.scalars(gone.returning(SERVERS.c.guild_id)))
