"""Players' names, and their personal settings."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter


@dataclass(frozen=True, slots=True)
class Person:
    """A member of a server, under the names they had when they sat down."""

    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a player has chosen for themselves, in every server."""

    language: str | None = None  # None follows their Discord language
    four_colour: bool = False
    order: Literal["high_first", "low_first", "dealt"] = "high_first"
    pings: bool = True
    spoken_cards: bool = False


_PREFERENCES = TypeAdapter(Preferences)


def remember(db: sqlite3.Connection, guild_id: int, people: Iterable[Person]) -> None:
    db.executemany(
        "INSERT INTO people VALUES (?, ?, ?, ?) "
        "ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name, username = excluded.username",
        [(guild_id, person.id, person.name, person.username) for person in people],
    )


def named(db: sqlite3.Connection, guild_id: int, user_id: int) -> Person:
    """Someone who has been remembered in this server."""
    query = "SELECT name, username FROM people WHERE guild_id = ? AND user_id = ?"
    return Person(user_id, *db.execute(query, (guild_id, user_id)).fetchone())


def load_preferences(db: sqlite3.Connection, user_id: int) -> Preferences:
    row = db.execute("SELECT chosen FROM preferences WHERE user_id = ?", (user_id,)).fetchone()
    return Preferences() if row is None else _PREFERENCES.validate_json(row[0])


def save_preferences(db: sqlite3.Connection, user_id: int, preferences: Preferences) -> None:
    chosen = _PREFERENCES.dump_json(preferences).decode()
    db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (user_id, chosen))
