"""What is stored about one person, and erasing that or a departed server's past."""

import secrets
from typing import NamedTuple

from sqlalchemy import Column, Table, case, func, select

from bot.store import servers, tables
from bot.store.schema import (
    DAILY_TRIES,
    DEAL_SEATS,
    EVENT_ENTRANTS,
    LAST_OPTIONS,
    MATCH_PLAYERS,
    METADATA,
    PARTNERSHIPS,
    PEOPLE,
    PREFERENCES,
    RATINGS,
    SEASONS,
    SERVERS,
    SPANS,
    STANDINGS,
    TABLE_SEATS,
    TABLES,
)
from bot.store.sql import SLICE, Connection, delete_slice

# Each column that holds a person's id. Asking the schema means that a new table is not missed.
PERSONAL_COLUMNS: list[Column[int]] = [
    column for table in METADATA.sorted_tables for column in table.c if column.name in ("user_id", "partner_id")
]

# A leaderboard needs all or none of the first three, `erase` keeps the fourth, and finds their tables by the last.
_ERASED_AT_ONCE = (PEOPLE, RATINGS, STANDINGS, PARTNERSHIPS, TABLE_SEATS)


class Holdings(NamedTuple):
    """How much of each kind is stored."""

    servers: int
    matches: int
    deals: int
    ratings: int
    daily_deals: int
    events: int
    open_tables: int
    settings: int


def holdings(db: Connection, user_id: int) -> Holdings:
    def count(table: Table) -> int:
        return db.execute(select(func.count()).where(table.c.user_id == user_id)).scalar_one()

    return Holdings(
        servers=count(PEOPLE),
        matches=count(MATCH_PLAYERS),
        deals=count(DEAL_SEATS),
        ratings=count(RATINGS),
        daily_deals=count(DAILY_TRIES),
        events=count(EVENT_ENTRANTS),
        open_tables=_open_tables(db, user_id),
        settings=count(PREFERENCES) + count(LAST_OPTIONS),
    )


def erase(db: Connection, user_id: int) -> None:
    """Matches and deals stay, for those who shared them. An open table that still names the person is told to forget.

    That comes first: it waits for any save that another process is making there, and stops the next.
    """
    theirs, table = TABLES.update().where(tables.naming(user_id)), TABLES.c
    one_more = func.coalesce(table.to_forget + " ", "") + str(user_id)
    db.execute(theirs.filter_by(status="open").values(to_forget=one_more))
    closed = case((table.status == "ended", "closed"), else_=table.status)
    over = theirs.where(table.status != "open").values(state=None, status=closed).returning(table.id)
    for table_id in db.scalars(over).all():
        tables.drop_seats_and_displays(db, table_id)
    _unname_partner(db, user_id)
    for column in PERSONAL_COLUMNS:
        db.execute(column.table.delete().where(column == user_id))


def at_a_table(db: Connection, user_id: int) -> bool:
    return _open_tables(db, user_id) > 0


def long_past(db: Connection, user_id: int) -> list[Column[int]]:
    """The columns in which a person has so many rows that deleting all at once would hold up every move."""
    sliced = (column for column in PERSONAL_COLUMNS if column.table not in _ERASED_AT_ONCE)
    return [each for each in sliced if db.execute(select(each).where(each == user_id).limit(1).offset(SLICE)).first()]


def erase_a_slice(db: Connection, column: Column[int], user_id: int) -> bool:
    """Delete a slice of what `erase` would; False once that kind is all gone."""
    return delete_slice(db, column.table, column == user_id) == SLICE


def forget_a_slice(db: Connection, before: float) -> bool:
    """Delete a slice of what `servers.forget_removed` would; False once little is left.

    Deleting a large server in one transaction would hold up every other server's moves for seconds.
    """
    due = select(SERVERS.c.guild_id).where(SERVERS.c.removed_at <= before, servers.ours(db))
    spans = select(SPANS.c.id).join(SEASONS).where(SEASONS.c.guild_id.in_(due))
    return bool(
        delete_slice(db, TABLES, TABLES.c.guild_id.in_(due), most=5)
        or delete_slice(db, PARTNERSHIPS, PARTNERSHIPS.c.span_id.in_(spans))
    )


def _open_tables(db: Connection, user_id: int) -> int:
    return db.execute(select(func.count()).where(tables.naming(user_id), TABLES.c.status == "open")).scalar_one()


def _unname_partner(db: Connection, user_id: int) -> None:
    """A partnership is the other player's record too, so it stays for as long as they do."""
    pair, nobody = PARTNERSHIPS.c, -1 - secrets.randbelow(2**62)
    db.execute(PARTNERSHIPS.update().filter_by(user_id=user_id).values(user_id=nobody))
    theirs = PARTNERSHIPS.update().filter_by(partner_id=user_id).where(pair.user_id > 0)
    db.execute(theirs.values(user_id=nobody, partner_id=pair.user_id))
