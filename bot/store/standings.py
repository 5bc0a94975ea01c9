"""The running totals behind the leaderboards, for a season and for its latest month and week."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Literal

from bot.store import servers
from bot.store.sql import SLICE, Connection

Why = Literal["hidden", "departed"]
UNLISTED = "(SELECT user_id FROM unlisted WHERE guild_id = :guild)"


class Period(StrEnum):
    """How much of a season a leaderboard covers."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def since(self, now: float) -> float:
        """When the period that holds this moment began. Weeks begin on Monday, and days are UTC's."""
        if self is Period.ALL:
            return 0
        day = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        return (day.replace(day=1) if self is Period.MONTH else day - timedelta(days=day.weekday())).timestamp()


def span(db: Connection, season_id: int, period: Period, now: float) -> int | None:
    """The id that the period's totals are kept under, if it has any. A clock set back finds the later period's."""
    query = "SELECT id FROM spans WHERE season_id = :season AND period = :period AND since >= :since"
    return db.execute(query, season=season_id, period=period, since=period.since(now)).scalar()


def open_spans(db: Connection, season_id: int, now: float) -> list[int]:
    """The spans that a match ending now counts in."""
    return [span(db, season_id, period, now) or _replace_span(db, season_id, period, now) for period in Period]


def spans_holding(db: Connection, season_id: int, when: float) -> list[int]:
    """The spans that still count a match that ended then."""
    query = "SELECT id FROM spans WHERE season_id = :season AND since <= :at"
    return list(db.execute(query, season=season_id, at=when).scalars())


def count_player(db: Connection, spans: Iterable[int], user_id: int, won: bool, gain: int, times: int = 1) -> None:
    """With `times` of -1, it takes a match back."""
    rows = [{"span": each, "user": user_id, "wins": times * won, "losses": times * (not won)} for each in spans]
    db.execute_many(
        "INSERT INTO standings VALUES (:user, :span, :wins, :losses, :gain) ON CONFLICT (user_id, span_id) "
        "DO UPDATE SET wins = standings.wins + excluded.wins, losses = standings.losses + excluded.losses, "
        "gain = standings.gain + excluded.gain",
        rows,
        gain=gain,
    )
    if times < 0:
        db.execute_many("DELETE FROM standings WHERE user_id = :user AND span_id = :span AND wins + losses < 1", rows)


def count_partnership(
    db: Connection, spans: Iterable[int], user_ids: tuple[int, int], won: bool, times: int = 1
) -> None:
    pair = {"user": min(user_ids), "partner": max(user_ids), "wins": times * won, "losses": times * (not won)}
    rows = [{"span": each, **pair} for each in spans]
    db.execute_many(
        "INSERT INTO partnerships VALUES (:user, :span, :partner, :wins, :losses) "
        "ON CONFLICT (user_id, span_id, partner_id) "
        "DO UPDATE SET wins = partnerships.wins + excluded.wins, losses = partnerships.losses + excluded.losses",
        rows,
    )
    if times < 0:
        theirs = "user_id = :user AND span_id = :span AND partner_id = :partner"
        db.execute_many(f"DELETE FROM partnerships WHERE {theirs} AND wins + losses < 1", rows)


def reset(db: Connection, season_id: int, user_id: int) -> None:
    query = (
        "DELETE FROM standings WHERE user_id = :user AND span_id IN (SELECT id FROM spans WHERE season_id = :season)"
    )
    db.execute(query, user=user_id, season=season_id)


def unlist(db: Connection, guild_id: int, user_id: int, why: Why, off: bool) -> None:
    """Take someone off the boards for one reason, or put them back."""
    add = "INSERT INTO unlisted VALUES (:user, :guild, :why) ON CONFLICT DO NOTHING"
    drop = "DELETE FROM unlisted WHERE user_id = :user AND guild_id = :guild AND why = :why"
    db.execute(add if off else drop, user=user_id, guild=guild_id, why=why)


def unlisted(db: Connection, guild_id: int, why: Why | None = None) -> set[int]:
    rows = db.execute("SELECT user_id, why FROM unlisted WHERE guild_id = :guild", guild=guild_id)
    return {row.user_id for row in rows if why in (None, row.why)}


def retire(db: Connection, season_id: int, period: Period) -> None:
    """Put a span out of sight at once. It is too large to delete while moves wait, so `thin_retired` does that.

    Every span needs a season, so until then it has one to itself, with a number below zero.
    """
    its = "season_id = :season AND period = :period"
    aside = db.execute(
        "INSERT INTO seasons (guild_id, number, began_at) SELECT guild_id, -spans.id, since "
        f"FROM spans JOIN seasons ON seasons.id = season_id WHERE {its} RETURNING id",
        season=season_id,
        period=period,
    ).scalar()
    db.execute(f"UPDATE spans SET season_id = :aside WHERE {its}", aside=aside, season=season_id, period=period)


def thin_retired(db: Connection) -> bool:
    """Delete a slice of a retired span; False once none is left."""
    retired = db.execute(f"SELECT id, -number FROM seasons WHERE number < 0 AND {servers.ours(db)} LIMIT 1").first()
    if retired is None:
        return False
    season_id, span_id = retired
    slices = (
        f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE span_id = :span LIMIT {SLICE})"
        for table, key in (("partnerships", "user_id, span_id, partner_id"), ("standings", "user_id, span_id"))
    )
    if not any(db.execute(statement, span=span_id).rowcount for statement in slices):
        db.execute("DELETE FROM seasons WHERE id = :id", id=season_id)
    return True


def _replace_span(db: Connection, season_id: int, period: Period, now: float) -> int:
    retire(db, season_id, period)
    query = "INSERT INTO spans (season_id, period, since) VALUES (:season, :period, :since) RETURNING id"
    return int(db.execute(query, season=season_id, period=period, since=period.since(now)).scalar_one())
