"""Reading a leaderboard, a page at a time."""

import math
from bisect import bisect_left
from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from bot.store import people, ratings, seasons, standings
from bot.store.people import Person
from bot.store.ratings import Rated
from bot.store.seasons import Season
from bot.store.sql import Connection
from bot.store.standings import UNLISTED, Period

PAGE_SIZE = 10
MOST_LINES = 20_000  # in a file


class Board(StrEnum):
    """What a leaderboard ranks."""

    RATING = "rating"
    WINS = "wins"
    PARTNERSHIP = "partnership"
    LEAGUE = "league"  # of events: a line's gain is its points, and its wins and losses are events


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
    namesakes: tuple[Person, ...] = ()  # those on the page, and others in the server who are named like them

    @property
    def pages(self) -> int:
        return _pages(self.entries)


class _Entry(NamedTuple):
    user_id: int
    partner_id: int | None
    wins: int
    losses: int
    gain: int


class _Source(NamedTuple):
    entries: str  # a span's, as `_Entry`
    merit: tuple[str, ...]  # the columns that equals have in common
    tiers: str  # each merit and how many have it, best first
    sides: tuple[str, ...] = ("user_id",)  # the columns that name a player


_PLAYERS = "SELECT user_id, CAST(NULL AS BIGINT) AS partner_id, wins, losses, gain FROM standings WHERE span_id = :span"
_SOURCES = {
    Board.RATING: _Source(
        _PLAYERS,
        ("gain",),
        "SELECT gain, count(*) FROM standings WHERE span_id = :span GROUP BY gain ORDER BY gain DESC",
    ),
    Board.WINS: _Source(
        _PLAYERS,
        ("wins", "losses"),
        "SELECT wins, losses, count(*) FROM standings WHERE span_id = :span "
        "GROUP BY wins, losses ORDER BY wins DESC, losses",
    ),
    Board.PARTNERSHIP: _Source(
        "SELECT user_id, partner_id, wins, losses, 0 FROM partnerships WHERE span_id = :span",
        ("wins", "losses"),
        "SELECT wins, losses, size FROM partnership_tiers WHERE span_id = :span AND size > 0 "
        "ORDER BY wins DESC, losses",
        ("user_id", "partner_id"),
    ),
}


def page(db: Connection, guild_id: int, user_id: int, wanted: Wanted, now: float) -> Page:
    latest = seasons.current(db, guild_id)
    season = latest if wanted.season is None else seasons.numbered(db, guild_id, wanted.season)
    period = wanted.period if season == latest else Period.ALL
    ranking = _ranking(db, guild_id, season, wanted.board, period, now)
    number = min(max(wanted.page, 1), _pages(ranking.size))
    lines = ranking.lines(skipping=(number - 1) * PAGE_SIZE)
    own = ranking.line_of(user_id)
    namesakes = people.namesakes(db, guild_id, [each.id for line in (*lines, own) if line for each in line.people])
    return Page(wanted.board, period, season, latest.number, number, ranking.size, lines, own, namesakes)


def whole(db: Connection, guild_id: int, board: Board, now: float) -> list[Line]:
    """Every line of this season's board."""
    ranking = _ranking(db, guild_id, seasons.current(db, guild_id), board, Period.ALL, now)
    return [line for first in range(0, min(ranking.size, MOST_LINES), PAGE_SIZE) for line in ranking.lines(first)]


def _ranking(
    db: Connection, guild_id: int, season: Season, board: Board, period: Period, now: float
) -> "Ranking | League":
    if board is Board.LEAGUE:
        began_at = season.began_at if season.number > 1 else 0  # the first has no row until a match is rated
        return League(db, guild_id, max(began_at or 0, period.since(now)), season.ended_at or now + 1)
    return Ranking(db, guild_id, season.id, board, standings.span(db, season.id, period, now))


def _pages(entries: int) -> int:
    return max(math.ceil(entries / PAGE_SIZE), 1)


class Ranking:
    """One leaderboard, as tiers of equals, so that a deep page is as quick as the first. With no span it is empty."""

    def __init__(self, db: Connection, guild_id: int, season_id: int, board: Board, span: int | None) -> None:
        self._db = db
        self._guild_id = guild_id
        self._season_id = season_id
        self._source = _SOURCES[board]
        self._span = span
        self._places: dict[tuple[int, ...], range] = {}  # that each merit's tier fills, from 0
        self.size = 0
        left_out = {entry for side in self._source.sides for entry in self._select(f"{side} IN {UNLISTED}")}
        self._left_out: dict[tuple[int, ...], list[_Entry]] = defaultdict(list)  # of each tier, in its order
        for entry in sorted(left_out):
            self._left_out[self._merit(entry)].append(entry)
        for *merit, size in db.execute(self._source.tiers, span=span):
            self._places[tuple(merit)] = range(self.size, self.size + size - len(self._left_out[tuple(merit)]))
            self.size = self._places[tuple(merit)].stop

    def lines(self, skipping: int) -> tuple[Line, ...]:
        found: list[_Entry] = []
        for merit, places in self._places.items():
            if places.stop > skipping and len(found) < PAGE_SIZE:
                found += self._tier(merit, max(skipping - places.start, 0), PAGE_SIZE - len(found))
        return tuple(map(self._line, found))

    def line_of(self, user_id: int) -> Line | None:
        best = "ORDER BY -wins, losses LIMIT 1"  # not "wins DESC", which tempts SQLite to walk the whole leaderboard
        own = [entry for side in self._source.sides for entry in self._entries(f"{side} = :user {best}", user=user_id)]
        return self._line(min(own, key=self._rank)) if own else None

    def _tier(self, merit: tuple[int, ...], skip: int, most: int) -> list[_Entry]:
        """Asking of every skipped entry whether it is listed is slow, so it jumps first, then makes up the gap."""
        values = dict(zip(self._source.merit, merit, strict=True))
        equal = " AND ".join(f"{column} = :{column}" for column in values)
        sides = ", ".join(self._source.sides)
        part = f"ORDER BY {sides} LIMIT :most OFFSET :skip"
        if skip and (landed := self._select(f"{equal} {part}", most=1, skip=skip, **values)):
            values |= {side: getattr(landed[0], side) for side in self._source.sides}
            equal += f" AND ({sides}) >= ({', '.join(f':{side}' for side in self._source.sides)})"
            skip = bisect_left(self._left_out[merit], landed[0])
        return self._entries(f"{equal} {part}", most=most, skip=skip, **values)

    def _entries(self, condition: str, **values: int) -> list[_Entry]:
        listed = " AND ".join(f"{side} NOT IN {UNLISTED}" for side in self._source.sides)
        return self._select(f"{listed} AND {condition}", **values)

    def _select(self, condition: str, **values: int) -> list[_Entry]:
        rows = self._db.execute(
            f"{self._source.entries} AND {condition}", span=self._span, guild=self._guild_id, **values
        )
        return list(map(_Entry._make, rows))

    def _rank(self, entry: _Entry) -> int:
        return self._places[self._merit(entry)].start + 1

    def _merit(self, entry: _Entry) -> tuple[int, ...]:
        return tuple(getattr(entry, column) for column in self._source.merit)

    def _line(self, entry: _Entry) -> Line:
        named = tuple(people.named(self._db, self._guild_id, each) for each in entry[:2] if each is not None)
        rated = ratings.load(self._db, self._season_id, entry.user_id)
        return Line(self._rank(entry), named, entry.wins, entry.losses, entry.gain, rated)


class League:
    """The points from the events that finished between two times. Events are few, so they are added up afresh."""

    def __init__(self, db: Connection, guild_id: int, since: float, until: float) -> None:
        rows = db.execute(
            "SELECT user_id, people.name, username, sum(points), sum(won), count(*) FROM events "
            "JOIN event_entrants ON event_id = id JOIN people USING (guild_id, user_id) "
            "WHERE guild_id = :guild AND finished_at >= :since AND finished_at < :until AND points > 0 "
            f"AND user_id NOT IN {UNLISTED} GROUP BY user_id, people.name, username ORDER BY 4 DESC, 5 DESC, 1",
            guild=guild_id,
            since=since,
            until=until,
        )
        self._lines: list[Line] = []
        ranks: dict[tuple[int, int], int] = {}
        for place, (*who, points, won, played) in enumerate(rows, 1):
            rank = ranks.setdefault((points, won), place)
            self._lines.append(Line(rank, (Person(*who),), int(won), played - int(won), int(points), Rated()))
        self.size = len(self._lines)

    def lines(self, skipping: int) -> tuple[Line, ...]:
        return tuple(self._lines[skipping : skipping + PAGE_SIZE])

    def line_of(self, user_id: int) -> Line | None:
        return next((line for line in self._lines if line.people[0].id == user_id), None)
