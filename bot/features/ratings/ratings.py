"""Each player's rating in a season, and how it came to be."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, select

from bot.features.ratings.skill import Skill
from bot.store.schema import ANNULLED_RESULTS, RATING_CHANGES, RATINGS
from bot.store.sql import Connection, put

SETTLED_AFTER = 10  # rated matches; until then a rating is provisional


class Rated(NamedTuple):
    """A player in one season."""

    skill: Skill = Skill()
    matches: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED_AFTER


class Step(NamedTuple):
    """What one match did to a rating and to its doubt."""

    gain: int
    sigma_change: float


def by_id(db: Connection, season_id: int, user_ids: Collection[int]) -> dict[int, Rated]:
    theirs = select(RATINGS).filter_by(season_id=season_id).where(RATINGS.c.user_id.in_(user_ids))
    found = {row.user_id: Rated(Skill(row.mu, row.sigma), row.matches) for row in db.execute(theirs)}
    return dict.fromkeys(user_ids, Rated()) | found


def load(db: Connection, season_id: int, user_id: int) -> Rated:
    return by_id(db, season_id, [user_id])[user_id]


def move(db: Connection, season_id: int, user_id: int, table_id: int, old: Rated, new: Skill) -> None:
    whose, nth = {"user_id": user_id, "season_id": season_id}, old.matches + 1
    put(db, RATINGS, {**whose, **new._asdict(), "matches": nth})
    change = {"old_rating": old.skill.rating, "new_rating": new.rating, "sigma_change": new.sigma - old.skill.sigma}
    db.execute(RATING_CHANGES.insert(), {**whose, "nth": nth, "table_id": table_id, **change})


def season_of(db: Connection, table_id: int) -> int | None:
    return db.execute(select(func.min(RATING_CHANGES.c.season_id)).filter_by(table_id=table_id)).scalar()


def take_back(db: Connection, user_id: int, table_id: int) -> Step | None:
    """Undo one match's change, and give what it was. The later changes keep their sizes."""
    drop = RATING_CHANGES.delete().filter_by(user_id=user_id, table_id=table_id)
    undone = db.execute(drop.returning(RATING_CHANGES)).first()
    if undone is None:
        return None
    gain: int = undone.new_rating - undone.old_rating
    mine, rating, change = {"user_id": user_id, "season_id": undone.season_id}, RATINGS.c, RATING_CHANGES.c
    earlier = {"mu": rating.mu - gain, "sigma": rating.sigma - undone.sigma_change, "matches": rating.matches - 1}
    db.execute(RATINGS.update().filter_by(**mine).values(earlier))
    db.execute(RATINGS.delete().filter_by(**mine, matches=0))
    # By way of negative numbers, since the key must be unique after each row.
    changes = RATING_CHANGES.update().filter_by(**mine)
    shifted = changes.values(old_rating=change.old_rating - gain, new_rating=change.new_rating - gain)
    db.execute(shifted.where(change.nth > undone.nth).values(nth=1 - change.nth))
    db.execute(changes.where(change.nth < 0).values(nth=-change.nth))
    return Step(gain, undone.sigma_change)


def reset(db: Connection, season_id: int, user_id: int) -> None:
    for table in (RATINGS, RATING_CHANGES):
        db.execute(table.delete().filter_by(user_id=user_id, season_id=season_id))
    annulled = ANNULLED_RESULTS.update().filter_by(user_id=user_id, season_id=season_id)
    db.execute(annulled.values(gain=None, sigma_change=None))


def course(db: Connection, season_id: int, user_id: int, matches: int) -> tuple[int, ...]:
    """A rating before the last so many matches, and after each of them."""
    theirs = select(*RATING_CHANGES.c["old_rating", "new_rating"]).filter_by(user_id=user_id, season_id=season_id)
    changes = db.execute(theirs.order_by(RATING_CHANGES.c.nth.desc()).limit(matches)).all()
    return (changes[-1].old_rating, *(each.new_rating for each in reversed(changes))) if changes else ()
