"""The running totals behind the leaderboards, for a season and for its latest month and week."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum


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


def span(db: sqlite3.Connection, season_id: int, period: Period, now: float) -> int | None:
    """The id that the period's totals are kept under, if it has any. A clock set back finds the later period's."""
    query = "SELECT id FROM spans WHERE season_id = ? AND period = ? AND since >= ?"
    row = db.execute(query, (season_id, period, period.since(now))).fetchone()
    return None if row is None else int(row[0])


def open_spans(db: sqlite3.Connection, season_id: int, now: float) -> list[int]:
    """The spans that a match ending now counts in."""
    return [span(db, season_id, period, now) or _replace_span(db, season_id, period, now) for period in Period]


def count_player(db: sqlite3.Connection, spans: Iterable[int], user_id: int, won: bool, gain: int) -> None:
    db.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, span_id) "
        "DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses, gain = gain + excluded.gain",
        [(user_id, span_id, won, not won, gain) for span_id in spans],
    )


def count_partnership(db: sqlite3.Connection, spans: Iterable[int], user_ids: tuple[int, int], won: bool) -> None:
    db.executemany(
        "INSERT INTO partnerships VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, span_id, partner_id) "
        "DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses",
        [(min(user_ids), span_id, max(user_ids), won, not won) for span_id in spans],
    )


def _replace_span(db: sqlite3.Connection, season_id: int, period: Period, now: float) -> int:
    db.execute("DELETE FROM spans WHERE season_id = ? AND period = ?", (season_id, period))
    cursor = db.execute("INSERT INTO spans VALUES (NULL, ?, ?, ?)", (season_id, period, period.since(now)))
    assert cursor.lastrowid is not None
    return cursor.lastrowid
