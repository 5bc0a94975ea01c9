"""Each server's days of daily deals, and the tries at them."""

import json
from datetime import date, datetime, time, timedelta
from itertools import count, takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Select, exists, select, tuple_

from bot.engine import Deal, Move, Rules, parse_rules
from bot.people import Person
from bot.server_config import ServerConfig
from bot.store import deals, people, servers
from bot.store.schema import DAILY_DAYS, DAILY_MARKS, DAILY_TRIES, PEOPLE
from bot.store.sql import Connection, upsert

EXPERT = 0  # the user id of the tries that are par
DEALS_A_DAY = 4


class Day(NamedTuple):
    """One server's day. Whoever has its secret has every card."""

    guild_id: int
    date: date
    secret: str
    rules: Rules
    ends_at: float  # fixed as it begins, so that no change of time zone reopens a day whose cards have been shown

    @property
    def key(self) -> dict[str, int]:
        return {"guild_id": self.guild_id, "day": self.date.toordinal()}

    def is_over(self, now: float) -> bool:
        return now >= self.ends_at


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


class Streak(NamedTuple):
    """The days in a row on which a player has finished every deal."""

    days: int
    is_safe: bool  # the latest day is among them


def find_day(db: Connection, guild_id: int, on: date) -> Day | None:
    row = db.execute(
        select(*DAILY_DAYS.c["secret", "rules", "ends_at"]).filter_by(guild_id=guild_id, day=on.toordinal())
    ).first()
    return None if row is None else Day(guild_id, on, row.secret, parse_rules(json.loads(row.rules)), row.ends_at)


def date_at(db: Connection, guild_id: int, now: float, zone: ZoneInfo) -> date:
    """The date of the deals that are open now. It is the zone's, but for a day or so after the zone is changed."""
    local = datetime.fromtimestamp(now, zone).date()
    for latest in recent_days(db, guild_id, 1):
        return max(local, latest.date + timedelta(days=1)) if latest.is_over(now) else latest.date
    return local


def open_day(db: Connection, guild_id: int, now: float) -> Day | None:
    return next((each for each in recent_days(db, guild_id, 1) if not each.is_over(now)), None)


def begin_day(db: Connection, guild_id: int, secret: str, config: ServerConfig, now: float) -> Day:
    """Give the day that is open, which is a new one with this secret unless another request came first."""
    servers.ensure(db, guild_id)
    forget_marks(db, now)
    on = date_at(db, guild_id, now, config.zone)
    day = Day(
        guild_id, on, secret, config.rules, datetime.combine(on + timedelta(days=1), time(), config.zone).timestamp()
    )
    row = {**day.key, "secret": secret, "rules": json.dumps(day.rules.to_json()), "ends_at": day.ends_at}
    db.execute(upsert(db, DAILY_DAYS).values(row).on_conflict_do_nothing())
    return find_day(db, guild_id, on) or day


def recent_days(db: Connection, guild_id: int, most: int) -> list[Day]:
    query = select(DAILY_DAYS.c.day).filter_by(guild_id=guild_id).order_by(DAILY_DAYS.c.day.desc()).limit(most)
    return [day for each in db.scalars(query).all() if (day := find_day(db, guild_id, date.fromordinal(each)))]


def leave_mark(db: Connection, day: Day, mark: str) -> bool:
    """False if it was there already."""
    new = upsert(db, DAILY_MARKS).values(**day.key, mark=mark).on_conflict_do_nothing()
    return db.scalar(new.returning(DAILY_MARKS.c.mark)) is not None


def forget_marks(db: Connection, now: float) -> None:
    """Those of the days that are over."""
    its_day = tuple_(*DAILY_DAYS.primary_key) == tuple_(*DAILY_MARKS.c["guild_id", "day"])
    db.execute(DAILY_MARKS.delete().where(exists().where(its_day, DAILY_DAYS.c.ends_at <= now)))


def drop_days(db: Connection, now: float) -> int:
    """Those that are not over, with their tries, and say how many. The next player to ask draws a new secret."""
    return db.execute(DAILY_DAYS.delete().where(DAILY_DAYS.c.ends_at > now)).rowcount


def played_before(db: Connection, guild_id: int, before: date) -> date | None:
    """The latest earlier date on which someone finished a deal."""
    earlier = _finished(guild_id).where(DAILY_TRIES.c.day < before.toordinal())
    day = db.scalar(earlier.order_by(DAILY_TRIES.c.day.desc()).limit(1))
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


def ended(db: Connection, guild_id: int, try_id: int, now: float) -> tuple[Day, Try] | None:
    """A finished try of this server's whose day is over; None for any other."""
    row = db.execute(_finished(guild_id).filter_by(id=try_id)).first()
    day = find_day(db, guild_id, date.fromordinal(row.day)) if row else None
    if row is None or day is None or not day.is_over(now):
        return None
    return day, next(each for each in tries(db, day, row.user_id) if each.id == try_id)


def streak(db: Connection, guild_id: int, user_id: int, on: date) -> Streak:
    """As it stands on that day, which does not break it by being unfinished."""
    played = set(db.scalars(_finished(guild_id).filter_by(user_id=user_id, number=DEALS_A_DAY)))
    is_safe = on.toordinal() in played
    return Streak(len(list(takewhile(played.__contains__, count(on.toordinal() - (not is_safe), -1)))), is_safe)


def _finished(guild_id: int) -> Select[int, int]:
    each = DAILY_TRIES.c
    return select(each.day, each.user_id).where(each.guild_id == guild_id, each.score.is_not(None))


def _person(user_id: int, name: str | None, username: str | None) -> Person | None:
    return None if user_id == EXPERT else Person(user_id, name or "", username or "")
