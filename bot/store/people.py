"""Players' names, and their personal settings."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, select

from bot.store.schema import PEOPLE, PREFERENCES
from bot.store.sql import Connection, put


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


PERSON = PEOPLE.c.user_id, PEOPLE.c.name, PEOPLE.c.username  # the columns of a `Person`

_CHOSEN = TypeAdapter(Preferences)


def matching(guild_id: int | ColumnElement[int], user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """The condition that joins a person's names to a row that has their id."""
    return (PEOPLE.c.guild_id == guild_id) & (PEOPLE.c.user_id == user_id)


def remember(db: Connection, guild_id: int, people: Iterable[Person]) -> None:
    rows = {each.id: {"user_id": each.id, "name": each.name, "username": each.username} for each in people}
    put(db, PEOPLE, *({"guild_id": guild_id, **row} for row in rows.values()))


def by_id(db: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Person]:
    rows = db.execute(select(*PERSON).filter_by(guild_id=guild_id).where(PEOPLE.c.user_id.in_(user_ids)))
    return {row.user_id: Person(*row) for row in rows}


def find(db: Connection, guild_id: int, user_id: int) -> Person | None:
    return by_id(db, guild_id, [user_id]).get(user_id)


def named(db: Connection, guild_id: int, user_id: int) -> Person:
    """Someone who has been remembered in this server."""
    return by_id(db, guild_id, [user_id])[user_id]


def namesakes(db: Connection, guild_id: int, user_ids: Iterable[int]) -> tuple[Person, ...]:
    """These people, and a few others of the server's whose names begin alike."""
    start, listed = func.lower(func.substr(PEOPLE.c.name, 1, 20)), PEOPLE.c.user_id.in_(list(user_ids))
    starts = select(start).filter_by(guild_id=guild_id).where(listed).correlate(None)
    alike = select(*PERSON).filter_by(guild_id=guild_id).where(start.in_(starts))
    return tuple(Person(*row) for row in db.execute(alike.order_by(~listed, PEOPLE.c.user_id).limit(100)))


def load_preferences(db: Connection, user_id: int) -> Preferences:
    chosen = db.scalar(select(PREFERENCES.c.chosen).filter_by(user_id=user_id))
    return Preferences() if chosen is None else _CHOSEN.validate_json(chosen)


def save_preferences(db: Connection, user_id: int, preferences: Preferences) -> None:
    chosen = _CHOSEN.dump_json(preferences).decode()
    put(db, PREFERENCES, {"user_id": user_id, "chosen": chosen, "calls": preferences.calls})
