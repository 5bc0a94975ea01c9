"""Each player's rating in a season, and how it came to be."""

from typing import NamedTuple

from bot.store.skill import Skill
from bot.store.sql import Connection

SETTLED_AFTER = 10  # rated matches; until then a rating is provisional


class Rated(NamedTuple):
    """A player in one season."""

    skill: Skill = Skill()
    matches: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED_AFTER


def load(db: Connection, season_id: int, user_id: int) -> Rated:
    query = "SELECT mu, sigma, matches FROM ratings WHERE user_id = :user AND season_id = :season"
    row = db.execute(query, user=user_id, season=season_id).first()
    return Rated() if row is None else Rated(Skill(row[0], row[1]), row[2])


def move(db: Connection, season_id: int, user_id: int, table_id: int, old: Rated, new: Skill) -> None:
    whose = {"user": user_id, "season": season_id, "nth": old.matches + 1}
    db.execute(
        "INSERT INTO ratings VALUES (:user, :season, :mu, :sigma, :nth) ON CONFLICT (user_id, season_id) "
        "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, matches = excluded.matches",
        **whose,
        **new._asdict(),
    )
    query = "INSERT INTO rating_changes VALUES (:user, :season, :nth, :table, :old, :new)"
    db.execute(query, **whose, table=table_id, old=old.skill.rating, new=new.rating)


def course(db: Connection, season_id: int, user_id: int, matches: int) -> tuple[int, ...]:
    """A rating before the last so many matches, and after each of them."""
    changes = db.execute(
        "SELECT old_rating, new_rating FROM rating_changes WHERE user_id = :user AND season_id = :season "
        "ORDER BY nth DESC LIMIT :matches",
        user=user_id,
        season=season_id,
        matches=matches,
    ).all()
    return (changes[-1][0], *(new for _, new in reversed(changes))) if changes else ()
