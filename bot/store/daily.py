"""Each server's days of daily deals, and the tries at them."""

import json
import sqlite3
from datetime import date
from typing import NamedTuple

from bot.engine import Deal, Move, Rules, parse_rules
from bot.store import deals, servers
from bot.store.people import Person

EXPERT = 0  # the user id of the tries that are par


class Day(NamedTuple):
    """One server's day. Whoever has its secret has every card."""

    guild_id: int
    date: date
    secret: str
    rules: Rules

    @property
    def key(self) -> tuple[int, int]:
        return self.guild_id, self.date.toordinal()


class Mark(NamedTuple):
    """How well a side did. The greater is the better."""

    score: int  # its game points, less the other side's
    points: int  # its card points


class Try(NamedTuple):
    """One player's try at one deal, without its moves."""

    id: int
    user_id: int
    person: Person | None  # None for the expert
    number: int
    mark: Mark | None  # None until the deal is over


def find_day(db: sqlite3.Connection, guild_id: int, on: date) -> Day | None:
    query = "SELECT secret, rules FROM daily_days WHERE guild_id = ? AND day = ?"
    row = db.execute(query, (guild_id, on.toordinal())).fetchone()
    return None if row is None else Day(guild_id, on, row[0], parse_rules(json.loads(row[1])))


def add_day(db: sqlite3.Connection, day: Day) -> Day:
    """Store this day unless the server already has one of that date, and give the one that stands."""
    servers.ensure(db, day.guild_id)
    rules = json.dumps(day.rules.to_json())
    db.execute("INSERT OR IGNORE INTO daily_days VALUES (?, ?, ?, ?)", (*day.key, day.secret, rules))
    return find_day(db, day.guild_id, day.date) or day


def played_before(db: sqlite3.Connection, guild_id: int, before: date) -> date | None:
    """The latest earlier date on which someone finished a deal."""
    row = db.execute(
        "SELECT day FROM daily_tries WHERE guild_id = ? AND day < ? AND score IS NOT NULL ORDER BY day DESC LIMIT 1",
        (guild_id, before.toordinal()),
    ).fetchone()
    return None if row is None else date.fromordinal(row[0])


def moves_of(db: sqlite3.Connection, day: Day, user_id: int, number: int) -> tuple[Move, ...] | None:
    """A try's moves, or None if it has not begun."""
    query = "SELECT moves FROM daily_tries WHERE guild_id = ? AND day = ? AND user_id = ? AND number = ?"
    row = db.execute(query, (*day.key, user_id, number)).fetchone()
    return None if row is None else deals.moves_in(row[0])


def advance(
    db: sqlite3.Connection, day: Day, user_id: int, number: int, before: Deal | None, after: Deal, mark: Mark | None
) -> bool:
    """Begin a try, or move it on from `before`. False, with nothing changed, if another tap did so first."""
    values = (deals.move_log(after), *(mark or (None, None)), *day.key, user_id, number)
    if before is None:
        cursor = db.execute(
            "INSERT OR IGNORE INTO daily_tries (moves, score, points, guild_id, day, user_id, number) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            values,
        )
    else:
        cursor = db.execute(
            "UPDATE daily_tries SET moves = ?, score = ?, points = ? "
            "WHERE guild_id = ? AND day = ? AND user_id = ? AND number = ? AND moves = ?",
            (*values, deals.move_log(before)),
        )
    return cursor.rowcount == 1


def tries(db: sqlite3.Connection, day: Day, user_id: int | None = None) -> list[Try]:
    """Everyone's tries, or one player's, each player's in the order of the deals."""
    whose = "" if user_id is None else "AND user_id = ?"
    rows = db.execute(
        "SELECT id, user_id, name, username, number, score, points FROM daily_tries "
        f"LEFT JOIN people USING (guild_id, user_id) WHERE guild_id = ? AND day = ? {whose} ORDER BY user_id, number",
        day.key if user_id is None else (*day.key, user_id),
    )
    return [
        Try(try_id, user, _person(user, name, username), number, None if score is None else Mark(score, points))
        for try_id, user, name, username, number, score, points in rows
    ]


def ended(db: sqlite3.Connection, guild_id: int, try_id: int, today: date) -> tuple[Day, Try] | None:
    """A finished try of this server's whose day is over; None for any other."""
    query = "SELECT day, user_id FROM daily_tries WHERE id = ? AND guild_id = ? AND day < ? AND score IS NOT NULL"
    row = db.execute(query, (try_id, guild_id, today.toordinal())).fetchone()
    day = find_day(db, guild_id, date.fromordinal(row[0])) if row else None
    return None if day is None else (day, next(each for each in tries(db, day, row[1]) if each.id == try_id))


def _person(user_id: int, name: str | None, username: str | None) -> Person | None:
    return None if user_id == EXPERT else Person(user_id, name or "", username or "")
