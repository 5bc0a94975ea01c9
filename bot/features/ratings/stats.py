"""All that `/29 stats` shows of a player."""

from typing import NamedTuple

from sqlalchemy import func, select, union_all

from bot.features.ratings import careers, medals, ratings, seasons, standings
from bot.features.ratings.careers import Career
from bot.features.ratings.leaderboards import Board, Line, Ranking
from bot.features.ratings.standings import Period
from bot.people import Person
from bot.store import people
from bot.store.schema import PARTNERSHIPS, SEASONS, SPANS
from bot.store.sql import Connection

CHARTED_MATCHES = 200


class Partner(NamedTuple):
    """Someone's partner, and their rated matches together."""

    person: Person
    wins: int
    losses: int


class Stats(NamedTuple):
    """A player in one server."""

    season: int
    line: Line | None  # on this season's leaderboard by rating
    ranked: int  # players on that leaderboard
    course: tuple[int, ...]
    career: Career
    best_partner: Partner | None
    titles: tuple[int, ...] = ()  # the seasons that they won


def of_player(db: Connection, guild_id: int, user_id: int, now: float) -> Stats:
    season = seasons.current(db, guild_id)
    ranking = Ranking(db, guild_id, season.id, Board.RATING, standings.span(db, season.id, Period.ALL, now))
    return Stats(
        season=season.number,
        line=ranking.line_of(user_id),
        ranked=ranking.size,
        course=ratings.course(db, season.id, user_id, CHARTED_MATCHES),
        career=careers.load(db, guild_id, user_id),
        best_partner=_best_partner(db, guild_id, user_id),
        titles=medals.titles(db, guild_id, user_id),
    )


def _best_partner(db: Connection, guild_id: int, user_id: int) -> Partner | None:
    """The one they have won most with, over every season."""
    whole_seasons = select(SPANS.c.id).join(SEASONS).filter_by(guild_id=guild_id, period=Period.ALL)
    pair = PARTNERSHIPS.c
    theirs = union_all(
        *(
            select(other.label("other"), pair.wins, pair.losses).where(own == user_id, pair.span_id.in_(whole_seasons))
            for own, other in ((pair.user_id, pair.partner_id), (pair.partner_id, pair.user_id))
        )
    ).subquery()
    won, lost = func.sum(theirs.c.wins), func.sum(theirs.c.losses)
    partners = select(theirs.c.other, won, lost).group_by(theirs.c.other).having(won > 0)
    row = db.execute(partners.order_by(won.desc(), lost, theirs.c.other).limit(1)).first()
    return None if row is None else Partner(people.named(db, guild_id, row[0]), row[1], row[2])
