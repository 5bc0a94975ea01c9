"""Each player's rating in a season, and how it came to be."""

import sqlite3
from typing import NamedTuple

from bot.store.skill import Skill

SETTLED_AFTER = 10  # rated matches; until then a rating is provisional


class Rated(NamedTuple):
    """A player in one season."""

    skill: Skill = Skill()
    matches: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED_AFTER


def load(db: sqlite3.Connection, season_id: int, user_id: int) -> Rated:
    query = "SELECT mu, sigma, matches FROM ratings WHERE user_id = ? AND season_id = ?"
    row = db.execute(query, (user_id, season_id)).fetchone()
    return Rated() if row is None else Rated(Skill(row[0], row[1]), row[2])


def move(db: sqlite3.Connection, season_id: int, user_id: int, table_id: int, old: Rated, new: Skill) -> None:
    db.execute(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, season_id) "
        "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, matches = excluded.matches",
        (user_id, season_id, *new, old.matches + 1),
    )
    db.execute(
        "INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?, ?)",
        (user_id, season_id, old.matches + 1, table_id, old.skill.rating, new.rating),
    )


def course(db: sqlite3.Connection, season_id: int, user_id: int, matches: int) -> tuple[int, ...]:
    """A rating before the last so many matches, and after each of them."""
    changes = db.execute(
        "SELECT old_rating, new_rating FROM rating_changes WHERE user_id = ? AND season_id = ? "
        "ORDER BY nth DESC LIMIT ?",
        (user_id, season_id, matches),
    ).fetchall()
    return (changes[-1][0], *(new for _, new in reversed(changes))) if changes else ()
