"""All that `/29 stats` shows of a player."""

from typing import NamedTuple

from bot.store import careers, people, ratings, seasons, standings
from bot.store.careers import Career
from bot.store.leaderboards import Board, Line, Ranking
from bot.store.people import Person
from bot.store.sql import Connection
from bot.store.standings import Period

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
    )


def _best_partner(db: Connection, guild_id: int, user_id: int) -> Partner | None:
    """The one they have won most with, over every season."""
    row = db.execute(
        """
        WITH whole AS (
            SELECT spans.id FROM seasons JOIN spans ON season_id = seasons.id WHERE guild_id = :guild AND period = 'all'
        )
        SELECT other, sum(wins) AS won, sum(losses) AS lost FROM (
            SELECT partner_id AS other, wins, losses FROM partnerships
            WHERE user_id = :user AND span_id IN (SELECT id FROM whole)
            UNION ALL
            SELECT user_id, wins, losses FROM partnerships
            WHERE partner_id = :user AND span_id IN (SELECT id FROM whole)
        ) AS theirs
        GROUP BY other HAVING sum(wins) > 0 ORDER BY won DESC, lost, other LIMIT 1
        """,
        guild=guild_id,
        user=user_id,
    ).first()
    return None if row is None else Partner(people.named(db, guild_id, row[0]), row[1], row[2])
