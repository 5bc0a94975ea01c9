"""A player's running totals in a server, over every season, rated or not.

A duplicate round is left out until it is over, or they would tell how its deals went.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, Table, case, func, literal, select

from bot.store.deals import unsealed
from bot.store.schema import CAREERS, CONTRACTS, DEAL_SEATS, DEALS, MATCH_PLAYERS, MATCHES, WHOLE
from bot.store.sql import Connection, put, upsert

SINGLE_HAND = 0  # in place of a bid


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


def count(db: Connection, guild_id: int, table_id: int, outcomes: Mapping[int, bool]) -> None:
    """Add a match that has just ended, given who won and lost it."""
    if db.scalar(select(unsealed(literal(table_id, WHOLE)))):
        _count_deals(db, guild_id, table_id, 1)
        for user_id, won in outcomes.items():
            _count_match(db, guild_id, user_id, won)


def recount(db: Connection, guild_id: int, table_id: int, deals: Literal[1, -1]) -> None:
    """Add an earlier match's deals, or take them back, and count its players' wins and streaks afresh."""
    _count_deals(db, guild_id, table_id, deals)
    player = MATCH_PLAYERS.c
    counted = select(player.won).join(MATCHES).where(player.won.is_not(None), unsealed(player.table_id))
    in_order = counted.filter_by(guild_id=guild_id).order_by(MATCHES.c.ended_at, MATCHES.c.table_id)
    for user_id in db.scalars(select(player.user_id).filter_by(table_id=table_id)).all():
        results = db.scalars(in_order.where(player.user_id == user_id)).all()
        streaks = list(accumulate(results, lambda streak, each: (streak + 1) * each, initial=0))
        totals = {"wins": sum(results), "losses": results.count(0), "streak": streaks[-1], "best_streak": max(streaks)}
        put(db, CAREERS, {"user_id": user_id, "guild_id": guild_id, **totals})


def load(db: Connection, guild_id: int, user_id: int) -> Career:
    mine = {"user_id": user_id, "guild_id": guild_id}
    totals = db.execute(select(*CAREERS.c[Career._fields[:-1]]).filter_by(**mine)).first()
    bids = select(*CONTRACTS.c[Contracts._fields]).filter_by(**mine).where(CONTRACTS.c.declared > 0).order_by("bid")
    return Career(*totals or ())._replace(contracts=tuple(map(Contracts._make, db.execute(bids))))


def _count_match(db: Connection, guild_id: int, user_id: int, won: bool) -> None:
    wins, old = int(won), CAREERS.c
    streak = (old.streak + 1) * wins
    first = {"wins": wins, "losses": 1 - wins, "streak": wins, "best_streak": wins}
    later = {
        "wins": old.wins + wins,
        "losses": old.losses + (1 - wins),
        "streak": streak,
        "best_streak": case((streak > old.best_streak, streak), else_=old.best_streak),
    }
    new = upsert(db, CAREERS).values(user_id=user_id, guild_id=guild_id, **first)
    db.execute(new.on_conflict_do_update(index_elements=CAREERS.primary_key, set_=later))


def _count_deals(db: Connection, guild_id: int, table_id: int, times: int) -> None:
    """Add a match's deals to the totals of whoever held each seat, or take them back."""
    seat, deal = DEAL_SEATS.c.seat, DEALS.c
    scored = (
        select(DEAL_SEATS.c.user_id, literal(guild_id, WHOLE))
        .join(DEALS)
        .where(deal.table_id == table_id, deal.made.is_not(None), unsealed(deal.table_id))
        .group_by(DEAL_SEATS.c.user_id)
    )
    defending = seat % 2 != deal.declarer % 2
    kinds = defending, defending & (deal.made == 0), deal.pair == seat
    counts = (times * func.count().filter(each) for each in kinds)
    _add_to(db, CAREERS, ("defended", "broken", "pairs"), scored.add_columns(*counts))
    declared = scored.where(seat == deal.declarer).group_by(deal.bid)
    bids = func.coalesce(deal.bid, SINGLE_HAND), times * func.count(), times * func.sum(deal.made)
    _add_to(db, CONTRACTS, ("declared", "made"), declared.add_columns(*bids))


def _add_to(db: Connection, table: Table, totals: tuple[str, ...], rows: Select[*tuple[Any, ...]]) -> None:
    """Each of the rows is a key of the table, and then what to add to each of its totals."""
    new = upsert(db, table).from_select([*table.primary_key, *totals], rows)
    sums = {name: table.c[name] + new.excluded[name] for name in totals}
    db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=sums))
