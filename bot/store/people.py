"""Players' names, and their personal settings."""

from collections.abc import Collection, Iterable

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, select

from bot.people import Person, Preferences
from bot.store.schema import PEOPLE, PREFERENCES
from bot.store.sql import Connection, put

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
    erased = {each: Person(each, "?", "?") for each in user_ids if each < 0}  # as a partnership knows them
    return erased | {row.user_id: Person(*row) for row in rows}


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
