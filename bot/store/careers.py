"""A player's running totals in a server, over every season, rated or not."""

from itertools import accumulate
from typing import Literal, NamedTuple

from bot.store.deals import UNSEALED
from bot.store.sql import Connection

SINGLE_HAND = 0  # in place of a bid

_SCORED_DEALS = (
    "FROM deals JOIN deal_seats USING (table_id, number) JOIN tables ON id = table_id "
    f"WHERE table_id = :table AND made IS NOT NULL AND {UNSEALED}"
)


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


def count_match(db: Connection, guild_id: int, user_id: int, won: bool) -> None:
    streak = "(careers.streak + 1) * excluded.wins"
    db.execute(
        "INSERT INTO careers (user_id, guild_id, wins, losses, streak, best_streak) "
        "VALUES (:user, :guild, :won, 1 - :won, :won, :won) ON CONFLICT (user_id, guild_id) DO UPDATE SET "
        f"wins = careers.wins + excluded.wins, losses = careers.losses + excluded.losses, streak = {streak}, "
        f"best_streak = CASE WHEN {streak} > careers.best_streak THEN {streak} ELSE careers.best_streak END",
        user=user_id,
        guild=guild_id,
        won=won,
    )


def uncount_match(db: Connection, guild_id: int, user_id: int, won: bool) -> None:
    """Take back a match that no longer counts. The streaks are counted afresh without it."""
    results = db.execute(
        "SELECT won FROM match_players JOIN matches USING (table_id) "
        "WHERE user_id = :user AND guild_id = :guild AND won IS NOT NULL ORDER BY ended_at, table_id",
        user=user_id,
        guild=guild_id,
    )
    streaks = list(accumulate(results.scalars(), lambda streak, each: (streak + 1) * each, initial=0))
    db.execute(
        "UPDATE careers SET wins = wins - :won, losses = losses - (1 - :won), streak = :streak, best_streak = :best "
        "WHERE user_id = :user AND guild_id = :guild",
        user=user_id,
        guild=guild_id,
        won=won,
        streak=streaks[-1],
        best=max(streaks),
    )


def count_deals(db: Connection, guild_id: int, table_id: int, times: Literal[1, -1] = 1) -> None:
    """Add a match's deals to the totals of whoever held each seat, or take them back."""
    db.execute(
        "INSERT INTO careers (user_id, guild_id, defended, broken, pairs) SELECT user_id, :guild, "
        f"{times} * count(*) FILTER (WHERE seat % 2 != declarer % 2), "
        f"{times} * count(*) FILTER (WHERE seat % 2 != declarer % 2 AND made = 0), "
        f"{times} * count(*) FILTER (WHERE pair = seat) {_SCORED_DEALS} GROUP BY user_id "
        "ON CONFLICT (user_id, guild_id) DO UPDATE SET defended = careers.defended + excluded.defended, "
        "broken = careers.broken + excluded.broken, pairs = careers.pairs + excluded.pairs",
        guild=guild_id,
        table=table_id,
    )
    db.execute(
        f"INSERT INTO contracts SELECT user_id, :guild, coalesce(bid, {SINGLE_HAND}), {times} * count(*), "
        f"{times} * sum(made) "
        f"{_SCORED_DEALS} AND seat = declarer GROUP BY user_id, bid ON CONFLICT (user_id, guild_id, bid) "
        "DO UPDATE SET declared = contracts.declared + excluded.declared, made = contracts.made + excluded.made",
        guild=guild_id,
        table=table_id,
    )


def load(db: Connection, guild_id: int, user_id: int) -> Career:
    mine = "WHERE user_id = :user AND guild_id = :guild"
    query = f"SELECT wins, losses, streak, best_streak, defended, broken, pairs FROM careers {mine}"
    career = Career(*db.execute(query, user=user_id, guild=guild_id).first() or ())
    bids = db.execute(
        f"SELECT bid, declared, made FROM contracts {mine} AND declared > 0 ORDER BY bid", user=user_id, guild=guild_id
    )
    return career._replace(contracts=tuple(map(Contracts._make, bids)))
