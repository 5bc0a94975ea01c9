"""Finding the deals that are over. Only `deals.ended` gives their cards."""

import sqlite3
from typing import NamedTuple

from bot.store import deals
from bot.store.deals import EndedDeal


class PastMatch(NamedTuple):
    """A table at which at least one deal has ended, as of the last of them."""

    last: EndedDeal
    ended_at: float
    winners: int | None  # None while it is being played, or if it had no result
    playing: bool


def matches(db: sqlite3.Connection, guild_id: int, user_id: int | None, skip: int, count: int) -> list[PastMatch]:
    """A player's matches in this server, or everyone's, the newest first."""
    if user_id is None:
        rows = db.execute(
            "SELECT id FROM tables WHERE guild_id = ? "
            "AND EXISTS (SELECT 1 FROM deals WHERE table_id = id AND ended_at IS NOT NULL) "
            "ORDER BY id DESC LIMIT ? OFFSET ?",
            (guild_id, count, skip),
        )
    else:
        rows = db.execute(
            "SELECT id FROM (SELECT table_id FROM deal_seats WHERE user_id = :user "
            "UNION SELECT table_id FROM match_players WHERE user_id = :user) "  # one who walked out may be in no deal
            "CROSS JOIN tables ON id = table_id WHERE guild_id = :guild ORDER BY id DESC LIMIT :count OFFSET :skip",
            {"guild": guild_id, "user": user_id, "count": count, "skip": skip},
        )
    return [past for (table_id,) in rows.fetchall() if (past := match(db, guild_id, table_id))]


def match(db: sqlite3.Connection, guild_id: int, table_id: int) -> PastMatch | None:
    row = db.execute(
        "SELECT number, deals.ended_at, winners, status FROM deals JOIN tables ON id = deals.table_id "
        "LEFT JOIN matches ON id = matches.table_id "
        "WHERE id = ? AND deals.ended_at IS NOT NULL ORDER BY number DESC LIMIT 1",
        (table_id,),
    ).fetchone()
    last = deals.ended(db, guild_id, table_id, row[0]) if row else None
    return None if last is None else PastMatch(last, row[1], row[2], playing=row[3] == "open")


def among(db: sqlite3.Connection, guild_id: int, table_id: int, numbers: range) -> list[EndedDeal]:
    return [ended for number in numbers if (ended := deals.ended(db, guild_id, table_id, number))]


def seeds_in(db: sqlite3.Connection, guild_id: int, channel_id: int, count: int) -> list[tuple[int, int, str]]:
    """The table, number and seed of a channel's latest ended deals, the newest first."""
    return db.execute(
        "SELECT table_id, number, seed FROM tables JOIN deals ON table_id = id "
        "WHERE guild_id = ? AND channel_id = ? AND ended_at IS NOT NULL ORDER BY id DESC, number DESC LIMIT ?",
        (guild_id, channel_id, count),
    ).fetchall()
