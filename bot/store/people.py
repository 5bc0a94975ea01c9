"""Players' names, and their personal settings."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from pydantic import TypeAdapter

from bot.store.sql import Connection


@dataclass(frozen=True, slots=True)
class Person:
    """A member of a server, under the names that they were last seen with."""

    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a player has chosen for themselves, in every server."""

    language: str | None = None  # None follows their Discord language
    four_colour: bool = False
    order: Literal["high_first", "low_first", "dealt"] = "high_first"
    pings: bool | Literal["dm", "dm_closed"] = True  # by DM in slow games, until Discord refuses one
    spoken_cards: bool = False
    auto_play: bool = True  # an only legal move
    ask_double: bool = True
    ask_single: bool = True
    calls: bool = False  # be pinged by a lobby's Call players
    ask_second_bid: bool = True


_PREFERENCES = TypeAdapter(Preferences)


def remember(db: Connection, guild_id: int, people: Iterable[Person]) -> None:
    db.execute_many(
        "INSERT INTO people VALUES (:guild, :id, :name, :username) "
        "ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name, username = excluded.username",
        map(asdict, people),
        guild=guild_id,
    )


def find(db: Connection, guild_id: int, user_id: int) -> Person | None:
    query = "SELECT user_id, name, username FROM people WHERE guild_id = :guild AND user_id = :user"
    row = db.execute(query, guild=guild_id, user=user_id).first()
    return None if row is None else Person(*row)


def named(db: Connection, guild_id: int, user_id: int) -> Person:
    """Someone who has been remembered in this server."""
    person = find(db, guild_id, user_id)
    assert person is not None
    return person


def namesakes(db: Connection, guild_id: int, user_ids: Iterable[int]) -> tuple[Person, ...]:
    """These people, and a few others of the server's whose names begin alike."""
    start, listed = "lower(substr(name, 1, 20))", ", ".join(str(int(each)) for each in (0, *user_ids))
    rows = db.execute(
        f"SELECT user_id, name, username FROM people WHERE guild_id = :guild AND {start} IN "
        f"(SELECT {start} FROM people WHERE guild_id = :guild AND user_id IN ({listed})) "
        f"ORDER BY user_id NOT IN ({listed}), user_id LIMIT 100",
        guild=guild_id,
    )
    return tuple(Person(*row) for row in rows)


def load_preferences(db: Connection, user_id: int) -> Preferences:
    chosen = db.execute("SELECT chosen FROM preferences WHERE user_id = :user", user=user_id).scalar()
    return Preferences() if chosen is None else _PREFERENCES.validate_json(chosen)


def save_preferences(db: Connection, user_id: int, preferences: Preferences) -> None:
    db.execute(
        "INSERT INTO preferences VALUES (:user, :chosen) ON CONFLICT (user_id) DO UPDATE SET chosen = excluded.chosen",
        user=user_id,
        chosen=_PREFERENCES.dump_json(preferences).decode(),
    )
