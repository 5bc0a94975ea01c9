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
    query = "INSERT INTO rating_changes VALUES (:user, :season, :nth, :table, :old, :new, :sigma_change)"
    db.execute(
        query, **whose, table=table_id, old=old.skill.rating, new=new.rating, sigma_change=new.sigma - old.skill.sigma
    )


def season_of(db: Connection, table_id: int) -> int | None:
    return db.execute("SELECT min(season_id) FROM rating_changes WHERE table_id = :table", table=table_id).scalar()


def take_back(db: Connection, user_id: int, table_id: int) -> int | None:
    """Undo one match's change, and give what it was. The later changes keep their sizes."""
    change = db.execute(
        "DELETE FROM rating_changes WHERE user_id = :user AND table_id = :table "
        "RETURNING season_id AS season, nth, new_rating - old_rating AS gain, sigma_change",
        user=user_id,
        table=table_id,
    ).first()
    if change is None:
        return None
    mine = "WHERE user_id = :user AND season_id = :season"
    shifted = "old_rating = old_rating - :gain, new_rating = new_rating - :gain"
    for statement in (
        f"UPDATE ratings SET mu = mu - :gain, sigma = sigma - :sigma_change, matches = matches - 1 {mine}",
        f"DELETE FROM ratings {mine} AND matches = 0",
        # By way of negative numbers, since the key must be unique after each row.
        f"UPDATE rating_changes SET nth = 1 - nth, {shifted} {mine} AND nth > :nth",
        f"UPDATE rating_changes SET nth = -nth {mine} AND nth < 0",
    ):
        db.execute(statement, user=user_id, **change._asdict())
    return int(change.gain)


def reset(db: Connection, season_id: int, user_id: int) -> None:
    for table in ("ratings", "rating_changes"):
        db.execute(f"DELETE FROM {table} WHERE user_id = :user AND season_id = :season", user=user_id, season=season_id)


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
