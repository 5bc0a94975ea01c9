"""Reading a leaderboard, a page at a time."""

import math
import sqlite3
from enum import StrEnum
from typing import NamedTuple

from bot.store import people, ratings, seasons, standings
from bot.store.people import Person
from bot.store.ratings import Rated
from bot.store.seasons import Season
from bot.store.standings import Period

PAGE_SIZE = 10


class Board(StrEnum):
    """What a leaderboard ranks."""

    RATING = "rating"
    WINS = "wins"
    PARTNERSHIP = "partnership"


class Wanted(NamedTuple):
    """Which page to read."""

    board: Board = Board.RATING
    period: Period = Period.ALL
    season: int | None = None  # None for the current one
    page: int = 1


class Line(NamedTuple):
    """A player or a partnership on a leaderboard. Equals share a rank."""

    rank: int
    people: tuple[Person, ...]
    wins: int
    losses: int
    gain: int
    rated: Rated  # of the first of the people


class Page(NamedTuple):
    """A page as it was found: its number is one that exists, and a past season has only its whole period."""

    board: Board
    period: Period
    season: Season
    seasons: int
    number: int
    entries: int
    lines: tuple[Line, ...]
    own: Line | None  # the reader's, or their best partnership's

    @property
    def pages(self) -> int:
        return _pages(self.entries)


class _Entry(NamedTuple):
    user_id: int
    partner_id: int | None
    wins: int
    losses: int
    gain: int


_SOURCES = {Board.RATING: "standings", Board.WINS: "standings", Board.PARTNERSHIP: "partnerships"}
_COLUMNS = {"standings": "user_id, NULL, wins, losses, gain", "partnerships": "user_id, partner_id, wins, losses, 0"}
_ORDERS = {  # each is an index's own order
    Board.RATING: "gain DESC, user_id",
    Board.WINS: "wins DESC, losses, user_id",
    Board.PARTNERSHIP: "wins DESC, losses, user_id, partner_id",
}


def page(db: sqlite3.Connection, guild_id: int, user_id: int, wanted: Wanted, now: float) -> Page:
    latest = seasons.current(db, guild_id)
    season = latest if wanted.season is None else seasons.numbered(db, guild_id, wanted.season)
    period = wanted.period if season == latest else Period.ALL
    ranking = Ranking(db, guild_id, season.id, wanted.board, standings.span(db, season.id, period, now))
    entries = ranking.size()
    number = min(max(wanted.page, 1), _pages(entries))
    lines = ranking.lines(skipping=(number - 1) * PAGE_SIZE)
    return Page(wanted.board, period, season, latest.number, number, entries, lines, ranking.line_of(user_id))


def _pages(entries: int) -> int:
    return max(math.ceil(entries / PAGE_SIZE), 1)


class Ranking:
    """One leaderboard. With no span it is empty."""

    def __init__(self, db: sqlite3.Connection, guild_id: int, season_id: int, board: Board, span: int | None) -> None:
        self._db = db
        self._guild_id = guild_id
        self._season_id = season_id
        self._board = board
        self._span = span
        self._rows = f"FROM {_SOURCES[board]} WHERE span_id = :span"
        self._select = f"SELECT {_COLUMNS[_SOURCES[board]]} {self._rows}"

    def size(self) -> int:
        return self._count("TRUE")

    def lines(self, skipping: int) -> tuple[Line, ...]:
        query = f"{self._select} ORDER BY {_ORDERS[self._board]} LIMIT {PAGE_SIZE} OFFSET :skip"
        entries = [_Entry(*row) for row in self._db.execute(query, {"span": self._span, "skip": skipping})]
        ranks = {self._merit(entries[0]): self._rank(entries[0])} if entries else {}
        return tuple(
            self._line(ranks.setdefault(self._merit(entry), position), entry)
            for position, entry in enumerate(entries, skipping + 1)
        )

    def line_of(self, user_id: int) -> Line | None:
        query = f"{self._select} AND user_id = :user"
        if self._board is Board.PARTNERSHIP:
            query += f" UNION ALL {self._select} AND partner_id = :user"
        own = map(_Entry._make, self._db.execute(query, {"span": self._span, "user": user_id}))
        best = max(own, key=self._merit, default=None)
        return None if best is None else self._line(self._rank(best), best)

    def _merit(self, entry: _Entry) -> tuple[int, ...]:
        return (entry.gain,) if self._board is Board.RATING else (entry.wins, -entry.losses)

    def _rank(self, entry: _Entry) -> int:
        """Each condition is counted apart, as one stretch of an index."""
        ahead = (
            ["gain > :gain"] if self._board is Board.RATING else ["wins > :wins", "wins = :wins AND losses < :losses"]
        )
        return 1 + sum(self._count(condition, **entry._asdict()) for condition in ahead)

    def _count(self, condition: str, **values: int) -> int:
        query = f"SELECT count(*) {self._rows} AND {condition}"
        return int(self._db.execute(query, {"span": self._span, **values}).fetchone()[0])

    def _line(self, rank: int, entry: _Entry) -> Line:
        named = tuple(people.named(self._db, self._guild_id, each) for each in entry[:2] if each is not None)
        rated = ratings.load(self._db, self._season_id, entry.user_id)
        return Line(rank, named, entry.wins, entry.losses, entry.gain, rated)
