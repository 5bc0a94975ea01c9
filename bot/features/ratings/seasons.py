"""A server's seasons. Each has its own ratings and leaderboards."""

from typing import NamedTuple

from sqlalchemy import func, select

from bot.features.ratings import medals, standings
from bot.features.ratings.standings import Period
from bot.i18n import N_, Refusal
from bot.store import servers
from bot.store.schema import SEASONS
from bot.store.sql import Connection


class Season(NamedTuple):
    """A season. A server's first has no row, and so no id, until it is needed."""

    id: int = 0
    number: int = 1
    began_at: float | None = None
    ended_at: float | None = None


def current(db: Connection, guild_id: int) -> Season:
    theirs = select(*SEASONS.c["id", "number", "began_at"]).filter_by(guild_id=guild_id)
    return Season(*db.execute(theirs.order_by(SEASONS.c.number.desc()).limit(1)).first() or ())


def numbered(db: Connection, guild_id: int, number: int) -> Season:
    latest = current(db, guild_id)
    if number == latest.number:
        return latest
    if not 1 <= number < latest.number:
        raise Refusal(N_("There is no such season. This server is in season {number}."), number=latest.number)
    theirs = select(*SEASONS.c["id", "began_at"]).filter_by(guild_id=guild_id).order_by(SEASONS.c.number)
    (season_id, began_at), (_, ended_at) = db.execute(theirs.where(SEASONS.c.number.in_([number, number + 1])))
    return Season(season_id, number, began_at, ended_at)


def at(db: Connection, guild_id: int, when: float) -> int:
    """The id of the season that was being played then."""
    return db.scalar(select(func.max(SEASONS.c.id)).filter_by(guild_id=guild_id).where(SEASONS.c.began_at <= when)) or 0


def ensure(db: Connection, guild_id: int, now: float) -> Season:
    """The current season, with a row."""
    season = current(db, guild_id)
    return season if season.id else _begin(db, guild_id, 1, now)


def begin_next(db: Connection, guild_id: int, ending: int, now: float) -> Season:
    """End the season of this number. Naming it makes a second confirmation harmless."""
    season = ensure(db, guild_id, now)
    if season.number != ending:
        raise Refusal(N_("Season {number} has already begun, so nothing was changed."), number=season.number)
    medals.crown(db, guild_id, season.id)
    for period in (Period.MONTH, Period.WEEK):
        standings.retire(db, season.id, period)
    return _begin(db, guild_id, ending + 1, now)


def _begin(db: Connection, guild_id: int, number: int, now: float) -> Season:
    servers.ensure(db, guild_id)
    db.execute(SEASONS.insert().values(guild_id=guild_id, number=number, began_at=now))
    return current(db, guild_id)
