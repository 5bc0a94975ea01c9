"""Practice's ladder: each lineup of computers in turn. Where a player stands is read from their matches."""

from typing import NamedTuple

from sqlalchemy import exists, func, or_, select

from bot.ai.cast import LINEUPS, Lineup
from bot.store.schema import MATCH_PLAYERS, MATCHES
from bot.store.sql import Connection

GOAL = 3  # of a ladder match, and the least that counts as one


class Ladder(NamedTuple):
    """The lineups that a player has beaten alone, in any server."""

    beaten: frozenset[Lineup]

    @property
    def next(self) -> Lineup | None:
        """The easiest that is still to be beaten, or None at the top."""
        return next((lineup for lineup in LINEUPS.values() if lineup not in self.beaten), None)


def load(db: Connection, user_id: int) -> Ladder:
    others = MATCH_PLAYERS.alias()
    alone = ~exists().where(others.c.table_id == MATCHES.c.table_id, others.c.user_id != user_id)
    long_enough = or_(func.abs(MATCHES.c.score_0) >= GOAL, func.abs(MATCHES.c.score_1) >= GOAL)
    won = (
        select(MATCHES.c.level)
        .distinct()
        .join(MATCH_PLAYERS)
        .filter_by(user_id=user_id, won=1, ended_early=0, annulled=0)
    )
    return Ladder(frozenset(LINEUPS[level] for level in db.scalars(won.where(alone, long_enough))))
