"""Reading a leaderboard, a page at a time."""

import math
from bisect import bisect_left
from collections import defaultdict
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Select, Table, func, null, select, tuple_

from bot.features.ratings import medals, ratings, seasons, standings
from bot.features.ratings.medals import Champion
from bot.features.ratings.ratings import Rated
from bot.features.ratings.seasons import Season
from bot.features.ratings.standings import Period
from bot.people import Person
from bot.store import people, servers
from bot.store.schema import EVENT_ENTRANTS, EVENTS, PARTNERSHIP_TIERS, PARTNERSHIPS, PEOPLE, STANDINGS
from bot.store.sql import Connection

PAGE_SIZE = 10
MOST_LINES = 20_000  # in a file
_LINES_AT_ONCE = 200
_CHAMPIONS_SHOWN = 3


class Board(StrEnum):
    """What a leaderboard ranks."""

    RATING = "rating"
    WINS = "wins"
    PARTNERSHIP = "partnership"
    LEAGUE = "league"  # of events: a line's gain is its points, and its wins and losses are events
    EVERYONE = "everyone"  # by rating, of the matches among strangers

    @property
    def is_by_rating(self) -> bool:
        return self in (Board.RATING, Board.EVERYONE)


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
    podium: tuple[Line, ...] = ()  # those who have earned a medal, each with its place as the rank
    champions: tuple[Champion, ...] = ()  # of the latest seasons

    @property
    def pages(self) -> int:
        return _pages(self.entries)


class _Entry(NamedTuple):
    user_id: int
    partner_id: int | None
    wins: int
    losses: int
    gain: int = 0


class _Source(NamedTuple):
    table: Table
    entries: Select[*tuple[Any, ...]]  # as `_Entry`
    merit: tuple[str, ...]  # the columns that equals have in common
    tiers: Select[*tuple[Any, ...]]  # each merit and how many have it, best first
    sides: tuple[str, ...] = ("user_id",)  # the columns that name a player


_PLAYER, _TIER = STANDINGS.c, PARTNERSHIP_TIERS.c
_PLAYERS = select(_PLAYER.user_id, null(), *_PLAYER["wins", "losses", "gain"])
_SOURCES = {
    Board.RATING: _Source(
        STANDINGS,
        _PLAYERS,
        ("gain",),
        select(_PLAYER.gain, func.count()).group_by(_PLAYER.gain).order_by(_PLAYER.gain.desc()),
    ),
    Board.WINS: _Source(
        STANDINGS,
        _PLAYERS,
        ("wins", "losses"),
        select(*_PLAYER["wins", "losses"], func.count())
        .group_by(_PLAYER.wins, _PLAYER.losses)
        .order_by(_PLAYER.wins.desc(), _PLAYER.losses),
    ),
    Board.PARTNERSHIP: _Source(
        PARTNERSHIPS,
        select(*PARTNERSHIPS.c["user_id", "partner_id", "wins", "losses"]),
        ("wins", "losses"),
        select(*_TIER["wins", "losses", "size"]).where(_TIER.size > 0).order_by(_TIER.wins.desc(), _TIER.losses),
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
    honours = ranking.podium(), medals.champions(db, guild_id, _CHAMPIONS_SHOWN)
    return Page(wanted.board, period, season, latest.number, number, ranking.size, lines, own, namesakes, *honours)


def whole(db: Connection, guild_id: int, board: Board, now: float) -> list[Line]:
    """Every line of this season's board."""
    ranking = _ranking(db, guild_id, seasons.current(db, guild_id), board, Period.ALL, now)
    firsts = range(0, min(ranking.size, MOST_LINES), _LINES_AT_ONCE)
    return [line for first in firsts for line in ranking.lines(first, _LINES_AT_ONCE)]


def _ranking(
    db: Connection, guild_id: int, season: Season, board: Board, period: Period, now: float
) -> "Ranking | League":
    if board is Board.LEAGUE:
        began_at = season.began_at if season.number > 1 else 0  # the first has no row until a match is rated
        since = period.since(now, servers.load_config(db, guild_id).zone)
        return League(db, guild_id, max(began_at or 0, since), season.ended_at or now + 1)
    return Ranking(
        db,
        guild_id,
        season.id,
        Board.RATING if board.is_by_rating else board,
        standings.span(db, season.id, period, now),
    )


def _pages(entries: int) -> int:
    return max(math.ceil(entries / PAGE_SIZE), 1)


class Ranking:
    """One leaderboard, as tiers of equals, so that a deep page is as quick as the first. With no span it is empty."""

    def __init__(self, db: Connection, guild_id: int, season_id: int, board: Board, span: int | None) -> None:
        self._db = db
        self._guild_id = guild_id
        self._season_id = season_id
        self._source = source = _SOURCES[board]
        self._columns = source.table.c
        self._sides = [self._columns[side] for side in source.sides]
        self._everyone = source.entries.filter_by(span_id=span)
        unlisted = standings.unlisted_ids(guild_id)
        self._listed = self._everyone.where(*(side.not_in(unlisted) for side in self._sides))
        left_out = {entry for side in self._sides for entry in self._entries(self._everyone.where(side.in_(unlisted)))}
        self._left_out: dict[tuple[int, ...], list[_Entry]] = defaultdict(list)  # of each tier, in its order
        for entry in sorted(left_out):
            self._left_out[self._merit(entry)].append(entry)
        self._places: dict[tuple[int, ...], range] = {}  # that each merit's tier fills, from 0
        self.size = 0
        for *merit, size in db.execute(source.tiers.filter_by(span_id=span)):
            self._places[tuple(merit)] = range(self.size, self.size + size - len(self._left_out[tuple(merit)]))
            self.size = self._places[tuple(merit)].stop

    def lines(self, skipping: int, most: int = PAGE_SIZE) -> tuple[Line, ...]:
        found: list[_Entry] = []
        for merit, places in self._places.items():
            if places.stop > skipping and len(found) < most:
                found += self._tier(merit, max(skipping - places.start, 0), most - len(found))
        return self._lines(found)

    def line_of(self, user_id: int) -> Line | None:
        # Not `wins.desc()`, which tempts SQLite to walk the whole leaderboard.
        best = self._listed.order_by(-self._columns.wins, self._columns.losses).limit(1)
        own = [entry for side in self._sides for entry in self._entries(best.where(side == user_id))]
        return self._lines([min(own, key=self._rank)])[0] if own else None

    def podium(self) -> tuple[Line, ...]:
        """The best of those with enough matches behind them. Nobody far down a long board is looked for."""
        order = (self._columns[name] if name == "losses" else self._columns[name].desc() for name in self._source.merit)
        top = self._entries(self._listed.order_by(*order, *self._sides).limit(_LINES_AT_ONCE))
        earned = [each for each in top if medals.is_earned(each.wins, each.losses)]
        ranks = [self._rank(each) for each in earned]
        places = [place for rank in ranks if (place := ranks.index(rank) + 1) <= medals.PLACES]
        return tuple(line._replace(rank=n) for line, n in zip(self._lines(earned[: len(places)]), places, strict=True))

    def _tier(self, merit: tuple[int, ...], skip: int, most: int) -> list[_Entry]:
        """Asking of every skipped entry whether it is listed is slow, so it jumps first, then makes up the gap."""
        within = [self._columns[name] == value for name, value in zip(self._source.merit, merit, strict=True)]
        jump = self._everyone.where(*within).order_by(*self._sides).limit(1).offset(skip)
        if skip and (landed := self._entries(jump)):
            within.append(tuple_(*self._sides) >= landed[0][: len(self._sides)])
            skip = bisect_left(self._left_out[merit], landed[0])
        return self._entries(self._listed.where(*within).order_by(*self._sides).limit(most).offset(skip))

    def _entries(self, query: Select[*tuple[Any, ...]]) -> list[_Entry]:
        return [_Entry(*row) for row in self._db.execute(query)]

    def _rank(self, entry: _Entry) -> int:
        return self._places[self._merit(entry)].start + 1

    def _merit(self, entry: _Entry) -> tuple[int, ...]:
        return tuple(getattr(entry, column) for column in self._source.merit)

    def _lines(self, entries: list[_Entry]) -> tuple[Line, ...]:
        sides = [[each for each in entry[:2] if each is not None] for entry in entries]
        named = people.by_id(self._db, self._guild_id, [each for side in sides for each in side])
        rated = ratings.by_id(self._db, self._season_id, [entry.user_id for entry in entries])
        return tuple(
            Line(self._rank(entry), tuple(named[each] for each in side), *entry[2:], rated[entry.user_id])
            for entry, side in zip(entries, sides, strict=True)
        )


class League:
    """The points from the events that finished between two times. Events are few, so they are added up afresh."""

    def __init__(self, db: Connection, guild_id: int, since: float, until: float) -> None:
        entrant = EVENT_ENTRANTS.c
        totals = func.sum(entrant.points), func.sum(entrant.won)
        rows = db.execute(
            select(*people.PERSON, *totals, func.count())
            .select_from(EVENTS.join(EVENT_ENTRANTS).join(PEOPLE, people.matching(guild_id, entrant.user_id)))
            .where(EVENTS.c.guild_id == guild_id, EVENTS.c.finished_at >= since, EVENTS.c.finished_at < until)
            .where(entrant.points > 0, entrant.user_id.not_in(standings.unlisted_ids(guild_id)))
            .group_by(*people.PERSON)
            .order_by(*(each.desc() for each in totals), PEOPLE.c.user_id)
        )
        self._lines: list[Line] = []
        ranks: dict[tuple[int, int], int] = {}
        for place, (*who, points, won, played) in enumerate(rows, 1):
            rank = ranks.setdefault((points, won), place)
            self._lines.append(Line(rank, (Person(*who),), won, played - won, points, Rated()))
        self.size = len(self._lines)

    def lines(self, skipping: int, most: int = PAGE_SIZE) -> tuple[Line, ...]:
        return tuple(self._lines[skipping : skipping + most])

    def podium(self) -> tuple[Line, ...]:
        """One event is several matches, so it is enough for a medal."""
        return tuple(line for line in self._lines if line.rank <= medals.PLACES)

    def line_of(self, user_id: int) -> Line | None:
        return next((line for line in self._lines if line.people[0].id == user_id), None)
