"""Keeping players safe among strangers: the names that they go by, blocks, bars, and the wait for abandoning."""

import hmac
import math
import secrets
from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import func, select

from bot.i18n import N_, Refusal
from bot.people import Person, Preferences
from bot.store import facts, people
from bot.store.schema import PEOPLE, POOL_BARS, POOL_BLOCKS, POOL_SEATS
from bot.store.sql import Connection, upsert
from bot.tables.displays import STRANGERS

ABANDONED_DAYS = 7  # for which leaving a match is held against a player
FIRST_WAIT_SECONDS = 5 * 60  # after the second such match; it doubles with each one more
LONGEST_WAIT_SECONDS = 24 * 60 * 60

_SECRET = "pool_secret"
# Not translated, since pictures show them.
_MOODS = ("Bold", "Calm", "Keen", "Lucky", "Merry", "Quiet", "Sly", "Steady", "Sunny", "Swift", "Wily", "Wise")
_THINGS = ("Banyan", "Clove", "Guava", "Jamun", "Kite", "Lotus", "Lychee", "Mango", "Neem", "Sitar", "Tabla", "Tulsi")


def new_alias() -> str:
    return f"{secrets.choice(_MOODS)} {secrets.choice(_THINGS)} {secrets.choice(range(10, 100))}"


def disguised(person: Person, chosen: Preferences) -> Person:
    """As strangers see them. Their own name is their account's, since a nickname is free text and is a server's."""
    name = person.username if chosen.own_name else chosen.alias or "?"
    return Person(person.id, name, name)


def rename(db: Connection, person: Person) -> None:
    """On the board for everyone, and in its past matches."""
    if people.find(db, STRANGERS, person.id):
        people.remember(db, STRANGERS, [person])


def known_as(db: Connection, name: str) -> list[int]:
    query = select(PEOPLE.c.user_id).filter_by(guild_id=STRANGERS).where(func.lower(PEOPLE.c.name) == name.lower())
    return list(db.scalars(query))


def block(db: Connection, user_id: int, blocked_id: int) -> None:
    new = upsert(db, POOL_BLOCKS).values(user_id=user_id, mark=_mark(_secret(db), blocked_id))
    db.execute(new.on_conflict_do_nothing())


def unblock_all(db: Connection, user_id: int) -> None:
    db.execute(POOL_BLOCKS.delete().filter_by(user_id=user_id))


def count_blocked(db: Connection, user_id: int) -> int:
    return db.execute(select(func.count()).where(POOL_BLOCKS.c.user_id == user_id)).scalar_one()


def blocks_among(db: Connection, user_ids: Collection[int]) -> dict[int, frozenset[int]]:
    """Whom of these people each of them has blocked."""
    ids, found = _by_mark(db, user_ids), defaultdict(set)
    for user_id, mark in db.execute(
        select(*POOL_BLOCKS.c["user_id", "mark"]).where(POOL_BLOCKS.c.user_id.in_(user_ids))
    ):
        if mark in ids:
            found[user_id].add(ids[mark])
    return {user_id: frozenset(blocked) for user_id, blocked in found.items()}


def bar(db: Connection, user_id: int, barred: bool) -> None:
    mark = _mark(_secret(db), user_id)
    add = upsert(db, POOL_BARS).values(mark=mark).on_conflict_do_nothing()
    db.execute(add if barred else POOL_BARS.delete().filter_by(mark=mark))


def barred_among(db: Connection, user_ids: Collection[int]) -> set[int]:
    ids = _by_mark(db, user_ids)
    return {ids[mark] for mark in db.scalars(select(POOL_BARS.c.mark)) if mark in ids}


def require_welcome(db: Connection, user_id: int, now: float) -> None:
    if barred_among(db, [user_id]):
        raise Refusal(N_("This bot's host has barred your account from Play now. You can still play with friends."))
    seat = POOL_SEATS.c
    lately = seat.abandoned_at > now - ABANDONED_DAYS * 24 * 60 * 60
    count, last = db.execute(
        select(func.count(), func.max(seat.abandoned_at)).where(seat.user_id == user_id, lately)
    ).one()
    if count > 1 and last and now < (until := last + min(FIRST_WAIT_SECONDS * 2 ** (count - 2), LONGEST_WAIT_SECONDS)):
        raise Refusal(
            N_("You have left several matches unfinished this week. You can look for players again {when}."),
            when=f"<t:{math.ceil(until)}:R>",
        )


def _secret(db: Connection) -> str:
    """Call it only in a write."""
    if (secret := facts.get(db, _SECRET)) is None:
        facts.put(db, _SECRET, secret := secrets.token_urlsafe())
    return secret


def _by_mark(db: Connection, user_ids: Collection[int]) -> dict[str, int]:
    secret = facts.get(db, _SECRET)
    return {_mark(secret, each): each for each in user_ids} if secret else {}


def _mark(secret: str, user_id: int) -> str:
    """It names nobody, so that a block or a bar outlasts its subject's erasing their data."""
    return hmac.new(secret.encode(), str(user_id).encode(), "sha256").hexdigest()
