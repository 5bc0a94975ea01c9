"""Each scope's settings, and forgetting one that has removed the bot or fallen out of use.

A scope is a server, or a conversation under its channel's id.
"""

from collections.abc import Set
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.engine import STANDARD, Rules
from bot.store.sql import Connection

SHORTEST_CLOCK = 15
LONGEST_CLOCK = 3 * 24 * 60 * 60
UNUSED_DAYS = 180  # until a scope that the bot is not a member of is forgotten


@dataclass(frozen=True, slots=True)
class ServerConfig:
    """What `/29 config` sets."""

    rules: Rules = STANDARD
    clock: int = 90  # seconds
    pace: float = 1.0  # times the host's PACE_SECONDS
    channels: tuple[int, ...] = ()  # where tables may open; empty for anywhere
    show_points: bool = True
    language: str | None = None  # None follows the server's Discord language
    time_zone: str = "UTC"  # of the times that organisers type
    champion_role: int | None = None
    call_role: int | None = None  # pinged by a lobby's Call players
    shortest_clock: int = SHORTEST_CLOCK  # that a table may choose
    longest_clock: int = LONGEST_CLOCK

    def nearest_clock(self, seconds: int) -> int:
        return min(max(seconds, self.shortest_clock), self.longest_clock)


_CONFIG = TypeAdapter(ServerConfig)


def ours(db: Connection) -> str:
    """The SQL condition that a row's server is on this process's shards."""
    return db.owner.shards.covering("guild_id")


def ensure(db: Connection, guild_id: int) -> None:
    """Give the server its row, which all its other data hangs from."""
    db.execute("INSERT INTO servers (guild_id) VALUES (:guild) ON CONFLICT DO NOTHING", guild=guild_id)


def load_config(db: Connection, guild_id: int) -> ServerConfig:
    config = db.execute("SELECT config FROM servers WHERE guild_id = :guild", guild=guild_id).scalar()
    return ServerConfig() if config is None else _CONFIG.validate_json(config)


def save_config(db: Connection, guild_id: int, config: ServerConfig) -> None:
    ensure(db, guild_id)
    stored = _CONFIG.dump_json(config).decode()
    db.execute("UPDATE servers SET config = :config WHERE guild_id = :guild", config=stored, guild=guild_id)


def known(db: Connection) -> list[int]:
    return list(db.execute("SELECT guild_id FROM servers").scalars())


def chosen_channels(db: Connection) -> dict[int, tuple[int, ...]]:
    """The channels of each server that allows tables only in some."""
    rows = db.execute("SELECT guild_id, config FROM servers WHERE config != '{}'")
    return {guild_id: channels for guild_id, config in rows if (channels := _CONFIG.validate_json(config).channels)}


def note_commands_only(db: Connection, guild_id: int) -> None:
    """A command has come from a server that the bot is not in. A removal would have taken the commands too."""
    ensure(db, guild_id)
    query = "UPDATE servers SET commands_only = 1, removed_at = NULL, used_at = NULL WHERE guild_id = :guild"
    db.execute(query, guild=guild_id)


def note_use(db: Connection, scopes: Set[int], now: float) -> None:
    """These are conversations, or servers where people bring their own installs. The bot's absence is no removal."""
    for scope in scopes:
        note_commands_only(db, scope)
        db.execute("UPDATE servers SET used_at = :now WHERE guild_id = :guild", now=now, guild=scope)


def mark_unused(db: Connection, now: float) -> None:
    """Make those that nobody has used for long due for `forget_removed`."""
    query = "UPDATE servers SET removed_at = 0 WHERE commands_only = 1 AND used_at <= :before"
    db.execute(query, before=now - UNUSED_DAYS * 24 * 60 * 60)


def mark_removed(db: Connection, absent: Set[int], now: float) -> None:
    """Of this process's servers, exactly these are without the bot. Each keeps the time when that was noticed."""
    query = f"SELECT guild_id FROM servers WHERE (removed_at IS NOT NULL OR commands_only = 1) AND {ours(db)}"
    marked = set(db.execute(query).scalars())
    # One that has just come into use may be newer than the list.
    fresh = set(db.execute("SELECT guild_id FROM servers WHERE used_at > :since", since=now - 60).scalars())
    db.execute_many(
        "UPDATE servers SET removed_at = :at, commands_only = 0 WHERE guild_id = :guild",
        ({"at": now if guild_id in absent else None, "guild": guild_id} for guild_id in (marked ^ absent) - fresh),
    )


def forget_removed(db: Connection, before: float) -> list[int]:
    """Delete everything about the servers that removed the bot before this time, and give their ids."""
    gone = db.execute(
        f"DELETE FROM servers WHERE removed_at <= :before AND {ours(db)} RETURNING guild_id", before=before
    )
    return list(gone.scalars())
