"""Finished matches."""

import sqlite3
from typing import NamedTuple

from bot.store.people import Person


class Participant(NamedTuple):
    """Someone a match counts for. One who walked out takes a loss, and gains nothing from a win."""

    person: Person
    seat: int
    walked_out: bool


class MatchResult(NamedTuple):
    """How a match ended. A seat with no participant was a computer's; one that changed hands may have two."""

    table_id: int
    guild_id: int
    ended_at: float
    rated: bool
    level: str  # of the computers
    goal: int
    winners: int
    score: tuple[int, int]
    ended_early: bool
    participants: tuple[Participant, ...]


class RatingChange(NamedTuple):
    """One player's rating before and after a match."""

    person: Person
    before: int
    after: int
    provisional: bool


def record(db: sqlite3.Connection, result: MatchResult) -> None:
    """Count a match, inside the transaction of the move that ended it."""
    db.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*result[:5], result.winners, *result.score, result.ended_early),
    )
    db.executemany(
        "INSERT INTO match_players VALUES (?, ?, ?, ?)",
        [(result.table_id, each.person.id, each.seat, each.walked_out) for each in result.participants],
    )


def rating_changes(db: sqlite3.Connection, table_id: int) -> list[RatingChange]:
    return []


def seats_at(db: sqlite3.Connection, table_id: int) -> dict[int, int]:
    """Where each player sat in a finished match, by user id."""
    return dict(db.execute("SELECT user_id, seat FROM match_players WHERE table_id = ?", (table_id,)))
