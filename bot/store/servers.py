"""Each server's settings, and forgetting a server that has removed the bot."""

import sqlite3
from collections.abc import Set
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.engine import STANDARD, Rules

SHORTEST_CLOCK = 30
LONGEST_CLOCK = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class ServerConfig:
    """What `/29 config` sets."""

    rules: Rules = STANDARD
    clock: int = 90  # seconds
    pace: float = 1.0  # times the host's PACE_SECONDS
    channels: tuple[int, ...] = ()  # where tables may open; empty for anywhere
    show_points: bool = True
    language: str | None = None  # None follows the server's Discord language


_CONFIG = TypeAdapter(ServerConfig)


def ensure(db: sqlite3.Connection, guild_id: int) -> None:
    """Give the server its row, which all its other data hangs from."""
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))


def load_config(db: sqlite3.Connection, guild_id: int) -> ServerConfig:
    row = db.execute("SELECT config FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return ServerConfig() if row is None else _CONFIG.validate_json(row[0])


def save_config(db: sqlite3.Connection, guild_id: int, config: ServerConfig) -> None:
    ensure(db, guild_id)
    db.execute("UPDATE servers SET config = ? WHERE guild_id = ?", (_CONFIG.dump_json(config).decode(), guild_id))


def known(db: sqlite3.Connection) -> list[int]:
    return [guild_id for (guild_id,) in db.execute("SELECT guild_id FROM servers")]


def chosen_channels(db: sqlite3.Connection) -> dict[int, tuple[int, ...]]:
    """The channels of each server that allows tables only in some."""
    rows = db.execute("SELECT guild_id, config FROM servers WHERE json_array_length(config, '$.channels')")
    return {guild_id: _CONFIG.validate_json(config).channels for guild_id, config in rows}


def note_commands_only(db: sqlite3.Connection, guild_id: int) -> None:
    """A command has come from a server that the bot is not in. A removal would have taken the commands too."""
    ensure(db, guild_id)
    db.execute("UPDATE servers SET commands_only = 1, removed_at = NULL WHERE guild_id = ?", (guild_id,))


def mark_removed(db: sqlite3.Connection, absent: Set[int], now: float) -> None:
    """Exactly these servers are without the bot. Each that has removed it keeps the time when that was noticed."""
    marked = {each for (each,) in db.execute("SELECT guild_id FROM servers WHERE removed_at NOT NULL OR commands_only")}
    changes = [(now if guild_id in absent else None, guild_id) for guild_id in marked ^ absent]
    db.executemany("UPDATE servers SET removed_at = ?, commands_only = 0 WHERE guild_id = ?", changes)


def forget_removed(db: sqlite3.Connection, before: float) -> list[int]:
    """Delete everything about the servers that removed the bot before this time, and give their ids."""
    gone = [guild_id for (guild_id,) in db.execute("SELECT guild_id FROM servers WHERE removed_at <= ?", (before,))]
    db.execute("DELETE FROM servers WHERE removed_at <= ?", (before,))
    return gone
