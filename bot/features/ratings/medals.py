"""Who may wear a medal, and each season's champions."""

from typing import NamedTuple

from sqlalchemy import func, select

from bot.features.ratings import standings
from bot.features.ratings.standings import Period
from bot.people import Person
from bot.store import people
from bot.store.schema import PEOPLE, SEASON_CHAMPIONS, SEASONS, SPANS, STANDINGS
from bot.store.sql import Connection, execute_each

PLACES = 3
FEWEST_MATCHES = 5


class Champion(NamedTuple):
    """One who was first by rating when a season ended."""

    season: int
    person: Person


def is_earned(wins: int, losses: int) -> bool:
    return wins > 0 and wins + losses >= FEWEST_MATCHES


def crown(db: Connection, guild_id: int, season_id: int) -> None:
    """Note the champions of a season as it ends, so that no later departure passes the title down."""
    each, span = STANDINGS.c, select(SPANS.c.id).filter_by(season_id=season_id, period=Period.ALL).scalar_subquery()
    listed = each.span_id == span, each.user_id.not_in(standings.unlisted_ids(guild_id))
    earned = select(each.user_id).where(*listed, each.wins > 0, each.wins + each.losses >= FEWEST_MATCHES)
    best = db.scalar(earned.with_only_columns(func.max(each.gain)))
    rows = ({"season_id": season_id, "user_id": one} for one in db.scalars(earned.where(each.gain == best)))
    execute_each(db, SEASON_CHAMPIONS.insert(), rows)


def champions(db: Connection, guild_id: int, most: int) -> tuple[Champion, ...]:
    """The latest first."""
    user_id = SEASON_CHAMPIONS.c.user_id
    rows = db.execute(
        select(SEASONS.c.number, *people.PERSON)
        .select_from(SEASON_CHAMPIONS.join(SEASONS).join(PEOPLE, people.matching(guild_id, user_id)))
        .where(SEASONS.c.guild_id == guild_id, user_id.not_in(standings.unlisted_ids(guild_id)))
        .order_by(SEASONS.c.number.desc(), user_id)
        .limit(most)
    )
    return tuple(Champion(number, Person(*person)) for number, *person in rows)


def titles(db: Connection, guild_id: int, user_id: int) -> tuple[int, ...]:
    """The numbers of the seasons that a player won."""
    won = select(SEASONS.c.number).join(SEASON_CHAMPIONS).filter_by(guild_id=guild_id, user_id=user_id)
    return tuple(db.scalars(won.order_by(SEASONS.c.number)))
