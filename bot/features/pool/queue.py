"""Those who wait, as rows. A person has one row, so they wait in one place and are seated once."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from bot.engine.seats import partner_of
from bot.features.pool import strangers
from bot.features.pool.matching import Seeker
from bot.features.ratings import ratings, seasons
from bot.people import Person
from bot.store import people, servers
from bot.store.schema import PEOPLE, POOL, POOL_SEATS, TABLES
from bot.store.sql import Connection, execute_each, put
from bot.tables import verdict
from bot.tables.displays import STRANGERS, Place
from bot.tables.table import Table
from bot.tables.values import Stage

_PARTNERS_KEPT = 2  # of a player's latest matches


class PoolEntry(NamedTuple):
    """One person's place in the pool."""

    person: Person
    place: Place
    own_dm: bool
    language: str
    preset: str | None  # None for any
    partner_id: int | None  # they wait for this friend until the friend's entry names them too
    since: float
    tapped_at: float


class NoLongerWaiting(Exception):
    """Somebody who was to be seated has left this process's pool."""


def enter(db: Connection, entry: PoolEntry) -> None:
    servers.ensure(db, entry.place.scope)
    people.remember(db, entry.place.scope, [entry.person])
    where = {"guild_id": entry.place.scope, "shown_in": entry.place.guild_id, "channel_id": entry.place.channel_id}
    put(
        db,
        POOL,
        {"user_id": entry.person.id, **where, **{name: getattr(entry, name) for name in PoolEntry._fields[2:]}},
    )


def leave(db: Connection, user_ids: Collection[int]) -> None:
    """Whoever waits with one of them, or for one, leaves too."""
    db.execute(POOL.delete().where(POOL.c.user_id.in_(user_ids) | POOL.c.partner_id.in_(user_ids)))


def waiting(db: Connection) -> dict[int, PoolEntry]:
    """Those in this process's servers, but for any who have been barred."""
    columns = select(*people.PERSON, *POOL.c["channel_id", "shown_in"], *POOL.c[PoolEntry._fields[2:]])
    named = columns.join_from(POOL, PEOPLE, people.matching(POOL.c.guild_id, POOL.c.user_id))
    rows = db.execute(named.where(servers.ours(db, POOL.c.shown_in)).order_by(POOL.c.since))
    found = {row[0]: PoolEntry(Person(*row[:3]), Place(*row[3:5]), bool(row[5]), *row[6:]) for row in rows}
    barred = strangers.barred_among(db, found) if found else ()
    return {user_id: entry for user_id, entry in found.items() if user_id not in barred}


def seekers(db: Connection, entries: Collection[PoolEntry]) -> dict[int, Seeker]:
    """What matching needs to know of each."""
    by_scope, user_ids = defaultdict(list), [each.person.id for each in entries]
    for each in entries:
        by_scope[each.place.scope].append(each.person.id)
    at_home = {
        user_id: rating for scope, ids in by_scope.items() for user_id, rating in _ratings(db, scope, ids).items()
    }
    abroad, blocks, partners = (
        _ratings(db, STRANGERS, user_ids),
        strangers.blocks_among(db, user_ids),
        _partners(db, user_ids),
    )
    return {
        each: Seeker(each, at_home[each], abroad[each], blocks.get(each, frozenset()), partners[each])
        for each in user_ids
    }


def record_table(db: Connection, before: Table | None, table: Table, now: float) -> None:
    """A table from the pool takes its people out of it as it opens, and notes who abandoned it as it ends."""
    if table.from_pool and before is None:
        seats = {person.id: seat for seat, person in enumerate(table.people) if person}
        if db.execute(POOL.delete().where(POOL.c.user_id.in_(seats), servers.ours(db, POOL.c.shown_in))).rowcount < len(
            seats
        ):
            raise NoLongerWaiting
        rows = ({"table_id": table.id, "user_id": user_id, "seat": seat} for user_id, seat in seats.items())
        execute_each(db, POOL_SEATS.insert(), rows)
    elif table.from_pool and table.stage is Stage.ENDED and len(dealt := verdict.participants(table)) > 1:
        leavers = POOL_SEATS.c.user_id.in_([each.person.id for each in dealt if each.left])
        db.execute(POOL_SEATS.update().filter_by(table_id=table.id).where(leavers).values(abandoned_at=now))


def others_at(db: Connection, table_id: int, user_id: int) -> dict[int, Person]:
    """By seat, those with whom the pool seated this person at that table."""
    named = select(POOL_SEATS.c.seat, *people.PERSON).join_from(POOL_SEATS, TABLES)
    named = named.join(PEOPLE, people.matching(TABLES.c.guild_id, POOL_SEATS.c.user_id))
    seated = {seat: Person(*who) for seat, *who in db.execute(named.where(POOL_SEATS.c.table_id == table_id))}
    was_there = any(each.id == user_id for each in seated.values())
    return {seat: each for seat, each in sorted(seated.items()) if was_there and each.id != user_id}


def _ratings(db: Connection, scope: int, user_ids: Collection[int]) -> dict[int, int]:
    return {
        each: rated.skill.rating for each, rated in ratings.by_id(db, seasons.current(db, scope).id, user_ids).items()
    }


def _partners(db: Connection, user_ids: Collection[int]) -> dict[int, frozenset[int]]:
    theirs = select(*POOL_SEATS.c["table_id", "seat", "user_id"]).where(POOL_SEATS.c.user_id.in_(user_ids))
    seats = {
        (table_id, seat): user_id for table_id, seat, user_id in db.execute(theirs.order_by(POOL_SEATS.c.table_id))
    }
    partners = defaultdict(list)
    for (table_id, seat), user_id in seats.items():
        partners[user_id].append(seats.get((table_id, partner_of(seat))))
    return {each: frozenset(filter(None, partners[each][-_PARTNERS_KEPT:])) for each in user_ids}
