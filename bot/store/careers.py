"""A player's running totals in a server, over every season, rated or not."""

import sqlite3
from typing import NamedTuple

SINGLE_HAND = 0  # in place of a bid

_SCORED_DEALS = "FROM deals JOIN deal_seats USING (table_id, number) WHERE table_id = :table AND made IS NOT NULL"


class Contracts(NamedTuple):
    """How a player has done as declarer at one bid."""

    bid: int
    declared: int
    made: int


class Career(NamedTuple):
    """A player's totals."""

    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    defended: int = 0
    broken: int = 0
    pairs: int = 0
    contracts: tuple[Contracts, ...] = ()


def count_match(db: sqlite3.Connection, guild_id: int, user_id: int, won: bool) -> None:
    db.execute(
        "INSERT INTO careers (user_id, guild_id, wins, losses, streak, best_streak) "
        "VALUES (:user, :guild, :won, NOT :won, :won, :won) ON CONFLICT (user_id, guild_id) DO UPDATE SET "
        "wins = wins + :won, losses = losses + NOT :won, "
        "streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won)",
        {"user": user_id, "guild": guild_id, "won": won},
    )


def count_deals(db: sqlite3.Connection, guild_id: int, table_id: int) -> None:
    """Add a match's deals to the totals of whoever held each seat."""
    match = {"guild": guild_id, "table": table_id}
    db.execute(
        "INSERT INTO careers (user_id, guild_id, defended, broken, pairs) SELECT user_id, :guild, "
        "sum(seat % 2 != declarer % 2), sum(seat % 2 != declarer % 2 AND NOT made), sum(pair IS seat) "
        f"{_SCORED_DEALS} GROUP BY user_id ON CONFLICT (user_id, guild_id) DO UPDATE SET "
        "defended = defended + excluded.defended, broken = broken + excluded.broken, pairs = pairs + excluded.pairs",
        match,
    )
    db.execute(
        f"INSERT INTO contracts SELECT user_id, :guild, coalesce(bid, {SINGLE_HAND}), 1, made "
        f"{_SCORED_DEALS} AND seat = declarer ON CONFLICT (user_id, guild_id, bid) "
        "DO UPDATE SET declared = declared + 1, made = made + excluded.made",
        match,
    )


def load(db: sqlite3.Connection, guild_id: int, user_id: int) -> Career:
    mine = "WHERE user_id = ? AND guild_id = ?"
    query = f"SELECT wins, losses, streak, best_streak, defended, broken, pairs FROM careers {mine}"
    career = Career(*db.execute(query, (user_id, guild_id)).fetchone() or ())
    bids = db.execute(f"SELECT bid, declared, made FROM contracts {mine} ORDER BY bid", (user_id, guild_id))
    return career._replace(contracts=tuple(map(Contracts._make, bids)))
