"""The running totals behind the leaderboards, for a season and for its latest month and week."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy import Select, Table, select

from bot.store import servers
from bot.store.schema import PARTNERSHIPS, SEASONS, SPANS, STANDINGS, UNLISTED
from bot.store.sql import Connection, add_to, delete_slice, upsert

Why = Literal["hidden", "departed"]

_ZONES_DIFFER_BY = 26 * 60 * 60  # seconds, at most


class Period(StrEnum):
    """How much of a season a leaderboard covers."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def since(self, now: float, zone: ZoneInfo) -> float:
        """When the period that holds this moment began. Weeks begin on Monday."""
        if self is Period.ALL:
            return 0
        day = datetime.fromtimestamp(now, zone).replace(hour=0, minute=0, second=0, microsecond=0)
        return (day.replace(day=1) if self is Period.MONTH else day - timedelta(days=day.weekday())).timestamp()


def span(db: Connection, season_id: int, period: Period, now: float) -> int | None:
    """The id that the period's totals are kept under, if it has any. A clock set back finds the later period's."""
    return _span_since(db, season_id, period, period.since(now, _zone_of(db, season_id)))


def open_spans(db: Connection, season_id: int, now: float) -> list[int]:
    """The spans that a match ending now counts in."""
    zone = _zone_of(db, season_id)
    spans = ((db, season_id, period, period.since(now, zone)) for period in Period)
    return [_span_since(*each) or _replace_span(*each) for each in spans]


def spans_holding(db: Connection, season_id: int, when: float) -> list[int]:
    """The spans that still count a match that ended then."""
    return list(db.scalars(select(SPANS.c.id).filter_by(season_id=season_id).where(SPANS.c.since <= when)))


def count_player(db: Connection, spans: Collection[int], user_id: int, won: bool, gain: int, times: int = 1) -> None:
    """With `times` of -1, it takes a match back."""
    _count(db, STANDINGS, spans, {"user_id": user_id}, wins=times * won, losses=times * (not won), gain=gain)


def count_partnership(
    db: Connection, spans: Collection[int], user_ids: tuple[int, int], won: bool, times: int = 1
) -> None:
    pair = {"user_id": min(user_ids), "partner_id": max(user_ids)}
    _count(db, PARTNERSHIPS, spans, pair, wins=times * won, losses=times * (not won))


def reset(db: Connection, season_id: int, user_id: int) -> None:
    spans = select(SPANS.c.id).filter_by(season_id=season_id)
    db.execute(STANDINGS.delete().filter_by(user_id=user_id).where(STANDINGS.c.span_id.in_(spans)))


def unlist(db: Connection, guild_id: int, user_id: int, why: Why, off: bool) -> None:
    """Take someone off the boards for one reason, or put them back."""
    row = {"user_id": user_id, "guild_id": guild_id, "why": why}
    add, drop = upsert(db, UNLISTED).values(row).on_conflict_do_nothing(), UNLISTED.delete().filter_by(**row)
    db.execute(add if off else drop)


def unlisted_ids(guild_id: int) -> Select[int]:
    return select(UNLISTED.c.user_id).filter_by(guild_id=guild_id)


def unlisted(db: Connection, guild_id: int, why: Why | None = None) -> set[int]:
    return set(db.scalars(unlisted_ids(guild_id).filter_by(why=why) if why else unlisted_ids(guild_id)))


def retire(db: Connection, season_id: int, period: Period) -> None:
    """Put a span out of sight at once. It is too large to delete while moves wait, so `delete_retired` does that.

    Every span needs a season, so until then it has one to itself, with a number below zero.
    """
    its = {"season_id": season_id, "period": period}
    own_season = select(SEASONS.c.guild_id, -SPANS.c.id, SPANS.c.since).join(SPANS).filter_by(**its)
    new = SEASONS.insert().from_select(["guild_id", "number", "began_at"], own_season)
    aside = db.scalar(new.returning(SEASONS.c.id))
    db.execute(SPANS.update().filter_by(**its).values(season_id=aside))


def delete_retired(db: Connection) -> bool:
    """Delete a slice of a retired span; False once none is left."""
    retired = db.scalar(select(SEASONS.c.id).where(SEASONS.c.number < 0, servers.ours(db, SEASONS.c.guild_id)).limit(1))
    if retired is None:
        return False
    spans = select(SPANS.c.id).filter_by(season_id=retired)
    if not any(delete_slice(db, table, table.c.span_id.in_(spans)) for table in (PARTNERSHIPS, STANDINGS)):
        db.execute(SEASONS.delete().filter_by(id=retired))
    return True


def _count(db: Connection, table: Table, spans: Collection[int], whose: Mapping[str, int], **more: int) -> None:
    """Add to some totals in each span. A row that is left with no match goes."""
    add_to(db, table, *({"span_id": each, **whose, **more} for each in spans))
    if more["wins"] + more["losses"] < 0:
        empty = table.c.wins + table.c.losses < 1
        db.execute(table.delete().filter_by(**whose).where(table.c.span_id.in_(spans), empty))


def _zone_of(db: Connection, season_id: int) -> ZoneInfo:
    return servers.load_config(db, db.scalar(select(SEASONS.c.guild_id).filter_by(id=season_id)) or 0).zone


def _span_since(db: Connection, season_id: int, period: Period, since: float) -> int | None:
    """A week or a month that began in another zone is still the same one."""
    spans = select(SPANS.c.id).filter_by(season_id=season_id, period=period)
    return db.execute(spans.where(SPANS.c.since >= since - _ZONES_DIFFER_BY)).scalar()


def _replace_span(db: Connection, season_id: int, period: Period, since: float) -> int:
    retire(db, season_id, period)
    new = SPANS.insert().values(season_id=season_id, period=period, since=since)
    return int(db.execute(new.returning(SPANS.c.id)).scalar_one())
