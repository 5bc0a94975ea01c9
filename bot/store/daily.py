"""Each server's days of daily deals, and the tries at them."""

import json
from datetime import date
from typing import NamedTuple

from bot.engine import Deal, Move, Rules, parse_rules
from bot.store import deals, servers
from bot.store.people import Person
from bot.store.sql import Connection

EXPERT = 0  # the user id of the tries that are par

_THIS_DAY = "guild_id = :guild AND day = :day"
_THIS_TRY = f"{_THIS_DAY} AND user_id = :user AND number = :number"


class Day(NamedTuple):
    """One server's day. Whoever has its secret has every card."""

    guild_id: int
    date: date
    secret: str
    rules: Rules

    @property
    def key(self) -> dict[str, int]:
        return {"guild": self.guild_id, "day": self.date.toordinal()}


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


def find_day(db: Connection, guild_id: int, on: date) -> Day | None:
    query = f"SELECT secret, rules FROM daily_days WHERE {_THIS_DAY}"
    row = db.execute(query, guild=guild_id, day=on.toordinal()).first()
    return None if row is None else Day(guild_id, on, row[0], parse_rules(json.loads(row[1])))


def add_day(db: Connection, day: Day) -> Day:
    """Store this day unless the server already has one of that date, and give the one that stands."""
    servers.ensure(db, day.guild_id)
    forget_marks(db, day.date)
    query = "INSERT INTO daily_days VALUES (:guild, :day, :secret, :rules) ON CONFLICT DO NOTHING"
    db.execute(query, **day.key, secret=day.secret, rules=json.dumps(day.rules.to_json()))
    return find_day(db, day.guild_id, day.date) or day


def recent_days(db: Connection, guild_id: int, count: int) -> list[Day]:
    query = "SELECT day FROM daily_days WHERE guild_id = :guild ORDER BY day DESC LIMIT :count"
    ordinals = db.execute(query, guild=guild_id, count=count).scalars().all()
    return [day for each in ordinals if (day := find_day(db, guild_id, date.fromordinal(each)))]


def leave_mark(db: Connection, day: Day, mark: str) -> bool:
    """False if it was there already."""
    query = "INSERT INTO daily_marks VALUES (:guild, :day, :mark) ON CONFLICT DO NOTHING"
    return db.execute(query, **day.key, mark=mark).rowcount == 1


def forget_marks(db: Connection, before: date) -> None:
    db.execute("DELETE FROM daily_marks WHERE day < :before", before=before.toordinal())


def played_before(db: Connection, guild_id: int, before: date) -> date | None:
    """The latest earlier date on which someone finished a deal."""
    day = db.execute(
        "SELECT day FROM daily_tries WHERE guild_id = :guild AND day < :before AND score IS NOT NULL "
        "ORDER BY day DESC LIMIT 1",
        guild=guild_id,
        before=before.toordinal(),
    ).scalar()
    return None if day is None else date.fromordinal(day)


def moves_of(db: Connection, day: Day, user_id: int, number: int) -> tuple[Move, ...] | None:
    """A try's moves, or None if it has not begun."""
    log = db.execute(
        f"SELECT moves FROM daily_tries WHERE {_THIS_TRY}", **day.key, user=user_id, number=number
    ).scalar()
    return None if log is None else deals.moves_in(log)


def advance(
    db: Connection, day: Day, user_id: int, number: int, before: Deal | None, after: Deal, mark: Mark | None
) -> bool:
    """Begin a try, or move it on from `before`. False, with nothing changed, if another tap did so first."""
    score, points = mark or (None, None)
    values = {"moves": deals.move_log(after), "score": score, "points": points, "user": user_id, "number": number}
    if before is None:
        changed = db.execute(
            "INSERT INTO daily_tries (moves, score, points, guild_id, day, user_id, number) "
            "VALUES (:moves, :score, :points, :guild, :day, :user, :number) ON CONFLICT DO NOTHING RETURNING id",
            **day.key,
            **values,
        )
    else:
        changed = db.execute(
            "UPDATE daily_tries SET moves = :moves, score = :score, points = :points "
            f"WHERE {_THIS_TRY} AND moves = :before RETURNING id",
            **day.key,
            **values,
            before=deals.move_log(before),
        )
    return changed.first() is not None


def tries(db: Connection, day: Day, user_id: int | None = None) -> list[Try]:
    """Everyone's tries, or one player's, each player's in the order of the deals."""
    whose = "" if user_id is None else "AND user_id = :user"
    rows = db.execute(
        "SELECT id, user_id, name, username, number, score, points FROM daily_tries "
        f"LEFT JOIN people USING (guild_id, user_id) WHERE {_THIS_DAY} {whose} ORDER BY user_id, number",
        **day.key,
        user=user_id,
    )
    return [
        Try(try_id, user, _person(user, name, username), number, None if score is None else Mark(score, points))
        for try_id, user, name, username, number, score, points in rows
    ]


def ended(db: Connection, guild_id: int, try_id: int, today: date) -> tuple[Day, Try] | None:
    """A finished try of this server's whose day is over; None for any other."""
    row = db.execute(
        "SELECT day, user_id FROM daily_tries WHERE id = :id AND guild_id = :guild AND day < :today "
        "AND score IS NOT NULL",
        id=try_id,
        guild=guild_id,
        today=today.toordinal(),
    ).first()
    if row is None:
        return None
    day = find_day(db, guild_id, date.fromordinal(row[0]))
    return None if day is None else (day, next(each for each in tries(db, day, row[1]) if each.id == try_id))


def _person(user_id: int, name: str | None, username: str | None) -> Person | None:
    return None if user_id == EXPERT else Person(user_id, name or "", username or "")
