"""Each server's routine, as a row."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.features.ratings import leaderboards, seasons
from bot.features.ratings.leaderboards import Board, Wanted
from bot.features.routines.routine import Routine
from bot.store import servers
from bot.store.schema import ROUTINES
from bot.store.sql import Connection, put

_ROUTINES = select(*ROUTINES.c[Routine._fields])


def find(db: Connection, guild_id: int) -> Routine | None:
    row = db.execute(_ROUTINES.filter_by(guild_id=guild_id)).first()
    return Routine(*row) if row else None


def ours(db: Connection) -> list[Routine]:
    return list(map(Routine._make, db.execute(_ROUTINES.where(servers.ours(db, ROUTINES.c.guild_id)))))


def change(db: Connection, first: Routine, how: Callable[[Routine], Routine]) -> Routine:
    """`first` stands in for a routine that the server does not have yet."""
    servers.ensure(db, first.guild_id)
    changed = how(find(db, first.guild_id) or first)
    put(db, ROUTINES, changed._asdict())
    return changed


def swap(db: Connection, guild_id: int, column: str, old: int | None, new: int | None) -> bool:
    """False, with nothing changed, if a manager has changed it meanwhile."""
    return bool(
        db.execute(ROUTINES.update().filter_by(guild_id=guild_id, **{column: old}).values({column: new})).rowcount
    )


def turn_season(db: Connection, routine: Routine, zone: ZoneInfo, now: float) -> Routine:
    """A season in which nobody has played goes on."""
    if not swap(db, routine.guild_id, "season_day", routine.season_day, datetime.fromtimestamp(now, zone).toordinal()):
        return routine
    pages = (leaderboards.page(db, routine.guild_id, 0, Wanted(board), now) for board in (Board.RATING, Board.LEAGUE))
    if played := next((page for page in pages if page.entries), None):
        seasons.begin_next(db, routine.guild_id, played.season.number, now)
        swap(db, routine.guild_id, "podium_owed", routine.podium_owed, played.season.number)
    return find(db, routine.guild_id) or routine
