"""One DM a day for those who ask, at the time of day at which they asked, unless they have played by then."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.connection.retrying import TimedJob
from bot.features.caller import Caller
from bot.features.daily import queries
from bot.store import servers
from bot.store.database import Database
from bot.store.schema import DAILY_REMINDERS
from bot.store.sql import Connection

LATEST = 2 * 60 * 60  # seconds late, after downtime; a later one might come in the night


class Reminder(NamedTuple):
    """One person's, for the daily deals of one server or conversation."""

    user_id: int
    guild_id: int
    shown_in: int  # the server, or 0 for a conversation
    channel_id: int
    language: str
    due_at: float


Send = Callable[[Reminder, int], Awaitable[bool]]  # with the streak at stake; False if they take no DMs


class Reminders:
    """A person has one at most, so asking in another server moves it."""

    def __init__(self, database: Database, send: Send, now: Callable[[], float]) -> None:
        self._database = database
        self._send = send
        self._now = now
        self._job = TimedJob("Reminding of the daily deals", self._send_next, now)

    async def start(self, caller: Caller) -> None:
        place, due_at = caller.place, _next_day(caller.now, caller.now, caller.config.zone)
        asked = Reminder(caller.person.id, caller.scope, place.guild_id, place.channel_id, caller.language, due_at)
        await self._database.write(_replace, asked)
        self.wake()

    async def stop(self, caller: Caller) -> None:
        await self._database.write(_drop, caller.person.id)

    def wake(self) -> None:
        self._job.wake()

    def close(self) -> None:
        self._job.close()

    async def _send_next(self) -> float | None:
        now, reminder = self._now(), await self._database.read(_soonest)
        if reminder is None or reminder.due_at > now:
            return reminder.due_at if reminder else None
        streak = await self._database.write(_put_off, reminder, now)  # first, since none is better than two
        if streak is not None and not await self._send(reminder, streak):
            await self._database.write(_drop, reminder.user_id)
        return now


def is_on(db: Connection, guild_id: int, user_id: int) -> bool:
    return db.scalar(select(DAILY_REMINDERS.c.due_at).filter_by(user_id=user_id, guild_id=guild_id)) is not None


def _soonest(db: Connection) -> Reminder | None:
    ours = select(*DAILY_REMINDERS.c[Reminder._fields]).where(servers.ours(db, DAILY_REMINDERS.c.shown_in))
    row = db.execute(ours.order_by(DAILY_REMINDERS.c.due_at).limit(1)).first()
    return Reminder(*row) if row else None


def _put_off(db: Connection, reminder: Reminder, now: float) -> int | None:
    """Until tomorrow. Gives the streak at stake, or None if today's is not to be sent."""
    zone = servers.load_config(db, reminder.guild_id).zone
    theirs = DAILY_REMINDERS.update().filter_by(user_id=reminder.user_id, due_at=reminder.due_at)
    due_at = _next_day(reminder.due_at, now, zone)
    is_wanted = db.execute(theirs.values(due_at=due_at)).rowcount
    streak = queries.streak(db, reminder.guild_id, reminder.user_id, queries.date_at(db, reminder.guild_id, now, zone))
    return streak.days if is_wanted and now - reminder.due_at <= LATEST and not streak.is_safe else None


def _replace(db: Connection, reminder: Reminder) -> None:
    servers.ensure(db, reminder.guild_id)
    _drop(db, reminder.user_id)
    db.execute(DAILY_REMINDERS.insert().values(reminder._asdict()))


def _drop(db: Connection, user_id: int) -> None:
    db.execute(DAILY_REMINDERS.delete().filter_by(user_id=user_id))


def _next_day(since: float, after: float, zone: ZoneInfo) -> float:
    """The first time after that at which the clocks read as they did then."""
    due = datetime.fromtimestamp(since, zone) + timedelta(days=1)
    while due.timestamp() <= after:
        due += timedelta(days=1)
    return due.timestamp()
