"""Finding the deals that are over. Only `deals.ended` gives their cards."""

from typing import NamedTuple

from bot.store import deals, results
from bot.store.deals import EndedDeal
from bot.store.results import Participant
from bot.store.sql import Connection


class PastMatch(NamedTuple):
    """A table at which at least one deal has ended, as of the last of them."""

    last: EndedDeal
    ended_at: float
    winners: int | None  # None unless it was played to its end, and stands
    playing: bool
    annulled: bool
    participants: tuple[Participant, ...]  # none unless it counted for somebody


def matches(db: Connection, guild_id: int, user_id: int | None, skip: int, count: int) -> list[PastMatch]:
    """A player's matches in this server, or everyone's, the newest first."""
    if user_id is None:
        found = (
            "tables WHERE guild_id = :guild "
            "AND EXISTS (SELECT 1 FROM deals WHERE table_id = id AND ended_at IS NOT NULL)"
        )
    else:
        found = (
            "(SELECT table_id FROM deal_seats WHERE user_id = :user "
            "UNION SELECT table_id FROM match_players WHERE user_id = :user) AS theirs "  # a leaver may be in no deal
            "CROSS JOIN tables WHERE id = table_id AND guild_id = :guild"
        )
    query = f"SELECT id FROM {found} ORDER BY id DESC LIMIT :count OFFSET :skip"
    ids = db.execute(query, guild=guild_id, user=user_id, count=count, skip=skip).scalars().all()
    return [past for table_id in ids if (past := match(db, guild_id, table_id))]


def match(db: Connection, guild_id: int, table_id: int) -> PastMatch | None:
    row = db.execute(
        "SELECT number, deals.ended_at, winners, status, ended_early, annulled "
        "FROM deals JOIN tables ON id = deals.table_id "
        "LEFT JOIN matches ON id = matches.table_id "
        "WHERE id = :table AND deals.ended_at IS NOT NULL ORDER BY number DESC LIMIT 1",
        table=table_id,
    ).first()
    if row is None:
        return None
    last = deals.ended(db, guild_id, table_id, row[0])
    winners = None if row.ended_early or row.annulled else row.winners
    return last and PastMatch(
        last, row[1], winners, row.status == "open", bool(row.annulled), results.participants(db, table_id)
    )


def among(db: Connection, guild_id: int, table_id: int, numbers: range) -> list[EndedDeal]:
    return [ended for number in numbers if (ended := deals.ended(db, guild_id, table_id, number))]


def dealt_to(db: Connection, table_id: int, user_id: int, count: int) -> list[int]:
    """The numbers of a player's last deals at a table, the latest first."""
    query = (
        "SELECT number FROM deal_seats WHERE table_id = :table AND user_id = :user ORDER BY number DESC LIMIT :count"
    )
    return list(db.execute(query, table=table_id, user=user_id, count=count).scalars())


def options(db: Connection, table_id: int) -> str:
    """A table's stored options, whether or not it is over."""
    return str(db.execute("SELECT options FROM tables WHERE id = :table", table=table_id).scalar_one())


def latest_in(db: Connection, guild_id: int, channel_id: int) -> tuple[int, int] | None:
    """The table and the number of a channel's latest ended deal."""
    row = db.execute(
        "SELECT table_id, number FROM tables JOIN deals ON table_id = id "
        "WHERE guild_id = :guild AND channel_id = :channel AND ended_at IS NOT NULL "
        "ORDER BY id DESC, number DESC LIMIT 1",
        guild=guild_id,
        channel=channel_id,
    ).first()
    return None if row is None else (row.table_id, row.number)


def seeds(db: Connection, guild_id: int, count: int) -> list[tuple[int, int, str]]:
    """The table, number and seed of a server's latest ended deals."""
    rows = db.execute(
        "SELECT table_id, number, seed FROM tables JOIN deals ON table_id = id "
        "WHERE guild_id = :guild AND ended_at IS NOT NULL ORDER BY id DESC LIMIT :count",
        guild=guild_id,
        count=count,
    )
    return [(table_id, number, seed) for table_id, number, seed in rows]
