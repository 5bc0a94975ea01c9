"""Finding the deals that are over. Only `deals.ended` gives their cards."""

import json
from typing import NamedTuple

from sqlalchemy import Select, exists, select, union

from bot.features.ratings import results
from bot.store import deals
from bot.store.deals import EndedDeal
from bot.store.schema import DEAL_SEATS, DEALS, MATCH_PLAYERS, MATCHES, TABLES
from bot.store.sql import Connection
from bot.tables.displays import STRANGERS
from bot.tables.outcome import Participant

_ENDED = DEALS.c.ended_at.is_not(None)


class PastMatch(NamedTuple):
    """A table at which at least one deal has ended, as of the last of them."""

    last: EndedDeal
    ended_at: float
    winners: int | None  # None unless a side has won, and that stands
    playing: bool
    annulled: bool
    participants: tuple[Participant, ...]  # none unless it has a result
    rated: bool
    ended_early: bool


def matches(
    db: Connection, guild_id: int, user_id: int | None, skip: int, count: int, *, with_strangers: bool = False
) -> list[PastMatch]:
    """A player's matches in this server, or everyone's, by when their last deals ended, the latest first."""
    return _page(db, guild_id, _tables(guild_id, user_id, with_strangers=with_strangers), skip, count)


def with_results(db: Connection, guild_id: int, user_id: int | None, skip: int, count: int) -> list[PastMatch]:
    """Likewise, but only those that have a result, even an annulled one."""
    found = _tables(guild_id, user_id)
    return _page(
        db, guild_id, found.where(exists().where(MATCHES.c.table_id == found.selected_columns[0])), skip, count
    )


def _tables(guild_id: int, user_id: int | None, *, with_strangers: bool = False) -> Select[int]:
    if user_id is None:
        return select(TABLES.c.id).filter_by(guild_id=guild_id)
    # A leaver may be in no deal.
    played_in = (select(each.c.table_id).filter_by(user_id=user_id) for each in (DEAL_SEATS, MATCH_PLAYERS))
    theirs = union(*played_in).subquery()
    # As a join, SQLite would walk all of the server's tables to find the player's few.
    server = select(TABLES.c.guild_id).where(TABLES.c.id == theirs.c.table_id).scalar_subquery()
    return select(theirs.c.table_id).where(server.in_([guild_id, STRANGERS] if with_strangers else [guild_id]))


def _page(db: Connection, guild_id: int, found: Select[int], skip: int, count: int) -> list[PastMatch]:
    table_id = found.selected_columns[0]
    ended = select(DEALS.c.ended_at).where(DEALS.c.table_id == table_id, _ENDED)
    at = ended.order_by(DEALS.c.number.desc()).limit(1).scalar_subquery()
    in_order = found.where(at.is_not(None), deals.unsealed(table_id)).order_by(at.desc(), table_id.desc())
    ids = db.scalars(in_order.limit(count).offset(skip)).all()
    return [past for each in ids if (past := match(db, guild_id, each) or match(db, STRANGERS, each))]


def match(db: Connection, guild_id: int, table_id: int) -> PastMatch | None:
    verdict = MATCHES.c["winners", "ended_early", "annulled"]
    row = db.execute(
        select(*DEALS.c["number", "ended_at"], *TABLES.c["status", "options"], *verdict)
        .select_from(DEALS.join(TABLES).outerjoin(MATCHES))
        .where(TABLES.c.id == table_id, _ENDED)
        .order_by(DEALS.c.number.desc())
        .limit(1)
    ).first()
    if row is None or (last := deals.ended(db, guild_id, table_id, row.number)) is None:
        return None
    return PastMatch(
        last,
        row.ended_at,
        winners=None if row.annulled else row.winners,
        playing=row.status == "open",
        annulled=bool(row.annulled),
        participants=results.participants(db, table_id),
        rated=json.loads(row.options or "{}").get("rated", False),
        ended_early=row.ended_early != 0,
    )


def among(db: Connection, guild_id: int, table_id: int, numbers: range) -> list[EndedDeal]:
    return [ended for number in numbers if (ended := deals.ended(db, guild_id, table_id, number))]


def dealt_to(db: Connection, table_id: int, user_id: int, count: int) -> list[int]:
    """The numbers of a player's last deals at a table, the latest first."""
    theirs = select(DEAL_SEATS.c.number).filter_by(table_id=table_id, user_id=user_id)
    return list(db.scalars(theirs.order_by(DEAL_SEATS.c.number.desc()).limit(count)))


def last_dealt_to(db: Connection, guild_id: int, table_id: int, user_id: int, count: int) -> list[tuple[int, int]]:
    """The table and number of a player's last deals in a server, at this table and earlier ones, the latest first."""
    table, number = DEAL_SEATS.c["table_id", "number"]
    theirs = select(table, number).join(TABLES, TABLES.c.id == table).filter_by(guild_id=guild_id, user_id=user_id)
    latest = theirs.where(table <= table_id).order_by(table.desc(), number.desc()).limit(count)
    return [(row.table_id, row.number) for row in db.execute(latest)]


def options(db: Connection, table_id: int) -> str:
    """A table's stored options, whether or not it is over."""
    return str(db.execute(select(TABLES.c.options).filter_by(id=table_id)).scalar_one())


def latest_in(db: Connection, guild_id: int, channel_id: int) -> tuple[int, int] | None:
    """The table and the number of a channel's latest ended deal."""
    row = db.execute(_latest_deals(guild_id).filter_by(channel_id=channel_id).limit(1)).first()
    return None if row is None else (row.table_id, row.number)


def seeds(db: Connection, guild_id: int, count: int) -> list[tuple[int, int, str]]:
    """The table, number and seed of a server's latest ended deals."""
    return [(table_id, number, seed) for table_id, number, seed in db.execute(_latest_deals(guild_id).limit(count))]


def _latest_deals(guild_id: int) -> Select[int, int, str]:
    dealt = select(DEALS.c.table_id, DEALS.c.number, DEALS.c.seed).join(TABLES).filter_by(guild_id=guild_id)
    return dealt.where(_ENDED).order_by(TABLES.c.id.desc(), DEALS.c.number.desc())


def scope_if_played(db: Connection, table_id: int, user_id: int) -> int | None:
    theirs = select(DEAL_SEATS.c.table_id).filter_by(table_id=table_id, user_id=user_id)
    return db.execute(select(TABLES.c.guild_id).where(TABLES.c.id.in_(theirs))).scalar()
