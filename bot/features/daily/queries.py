"""Each server's days of daily deals, and the tries at them."""

import json
from datetime import date
from typing import NamedTuple

from sqlalchemy import Select, select

from bot.engine import Deal, Move, Rules, parse_rules
from bot.people import Person
from bot.store import deals, people, servers
from bot.store.schema import DAILY_DAYS, DAILY_MARKS, DAILY_TRIES, PEOPLE
from bot.store.sql import Connection, upsert

EXPERT = 0  # the user id of the tries that are par


class Day(NamedTuple):
    """One server's day. Whoever has its secret has every card."""

    guild_id: int
    date: date
    secret: str
    rules: Rules

    @property
    def key(self) -> dict[str, int]:
        return {"guild_id": self.guild_id, "day": self.date.toordinal()}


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
    row = db.execute(select(*DAILY_DAYS.c["secret", "rules"]).filter_by(guild_id=guild_id, day=on.toordinal())).first()
    return None if row is None else Day(guild_id, on, row.secret, parse_rules(json.loads(row.rules)))


def add_day(db: Connection, day: Day) -> Day:
    """Store this day unless the server already has one of that date, and give the one that stands."""
    servers.ensure(db, day.guild_id)
    forget_marks(db, day.date)
    new = upsert(db, DAILY_DAYS).values(**day.key, secret=day.secret, rules=json.dumps(day.rules.to_json()))
    db.execute(new.on_conflict_do_nothing())
    return find_day(db, day.guild_id, day.date) or day


def recent_days(db: Connection, guild_id: int, count: int) -> list[Day]:
    query = select(DAILY_DAYS.c.day).filter_by(guild_id=guild_id).order_by(DAILY_DAYS.c.day.desc()).limit(count)
    return [day for each in db.scalars(query).all() if (day := find_day(db, guild_id, date.fromordinal(each)))]


def leave_mark(db: Connection, day: Day, mark: str) -> bool:
    """False if it was there already."""
    new = upsert(db, DAILY_MARKS).values(**day.key, mark=mark).on_conflict_do_nothing()
    return db.scalar(new.returning(DAILY_MARKS.c.mark)) is not None


def forget_marks(db: Connection, before: date) -> None:
    db.execute(DAILY_MARKS.delete().where(DAILY_MARKS.c.day < before.toordinal()))


def drop_days(db: Connection, since: date) -> int:
    """With their tries, and say how many. The next player to ask draws a new secret."""
    return db.execute(DAILY_DAYS.delete().where(DAILY_DAYS.c.day >= since.toordinal())).rowcount


def played_before(db: Connection, guild_id: int, before: date) -> date | None:
    """The latest earlier date on which someone finished a deal."""
    day = db.scalar(_finished_before(guild_id, before).order_by(DAILY_TRIES.c.day.desc()).limit(1))
    return None if day is None else date.fromordinal(day)


def moves_of(db: Connection, day: Day, user_id: int, number: int) -> tuple[Move, ...] | None:
    """A try's moves, or None if it has not begun."""
    log = db.scalar(select(DAILY_TRIES.c.moves).filter_by(**day.key, user_id=user_id, number=number))
    return None if log is None else deals.moves_in(log)


def advance(
    db: Connection, day: Day, user_id: int, number: int, before: Deal | None, after: Deal, mark: Mark | None
) -> bool:
    """Begin a try, or move it on from `before`. False, with nothing changed, if another tap did so first."""
    score, points = mark or (None, None)
    which = {**day.key, "user_id": user_id, "number": number}
    values = {"moves": deals.move_log(after), "score": score, "points": points}
    change = (
        upsert(db, DAILY_TRIES).values({**which, **values}).on_conflict_do_nothing()
        if before is None
        else DAILY_TRIES.update().filter_by(**which, moves=deals.move_log(before)).values(values)
    )
    return db.scalar(change.returning(DAILY_TRIES.c.id)) is not None


def tries(db: Connection, day: Day, user_id: int | None = None) -> list[Try]:
    """Everyone's tries, or one player's, each player's in the order of the deals."""
    each = DAILY_TRIES.c
    query = select(*each["id", "user_id", "number", "score", "points"]).filter_by(**day.key)
    if user_id is not None:
        query = query.filter_by(user_id=user_id)
    named = query.outerjoin(PEOPLE, people.matching(each.guild_id, each.user_id)).add_columns(*people.PERSON[1:])
    rows = db.execute(named.order_by(each.user_id, each.number))
    return [
        Try(try_id, user, _person(user, name, username), number, None if score is None else Mark(score, points))
        for try_id, user, number, score, points, name, username in rows
    ]


def ended(db: Connection, guild_id: int, try_id: int, today: date) -> tuple[Day, Try] | None:
    """A finished try of this server's whose day is over; None for any other."""
    row = db.execute(_finished_before(guild_id, today).filter_by(id=try_id)).first()
    if row is None:
        return None
    day = find_day(db, guild_id, date.fromordinal(row.day))
    return None if day is None else (day, next(each for each in tries(db, day, row.user_id) if each.id == try_id))


def _finished_before(guild_id: int, before: date) -> Select[int, int]:
    each = DAILY_TRIES.c
    finished = select(each.day, each.user_id).where(each.guild_id == guild_id, each.score.is_not(None))
    return finished.where(each.day < before.toordinal())


def _person(user_id: int, name: str | None, username: str | None) -> Person | None:
    return None if user_id == EXPERT else Person(user_id, name or "", username or "")
