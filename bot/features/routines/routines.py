"""Turning a server's routine on and off, and keeping to it."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from typing import Protocol
from zoneinfo import ZoneInfo

from bot.connection.retrying import TimedJob
from bot.features.caller import Caller
from bot.features.daily.board import DailyBoard
from bot.features.daily.daily import Daily
from bot.features.ratings import leaderboards
from bot.features.ratings.leaderboards import Page, Wanted
from bot.features.routines import queries
from bot.features.routines.routine import Routine, last_morning
from bot.store.choices import Choices
from bot.store.database import Database


class Announcer(Protocol):
    """Posts in a routine's channel. It raises only a failure that may pass."""

    async def morning(self, routine: Routine, today: date, yesterday: DailyBoard | None) -> None: ...

    async def season(self, routine: Routine, ended: Page) -> None: ...


class Routines:
    """One job serves every server, and sleeps until the next thing is due. After downtime each is done once."""

    def __init__(
        self, database: Database, choices: Choices, daily: Daily, announcer: Announcer, now: Callable[[], float]
    ) -> None:
        self._database = database
        self._choices = choices
        self._daily = daily
        self._announcer = announcer
        self._now = now
        self._job = TimedJob("Posting by the calendar", self._keep_all, now)

    async def of(self, caller: Caller) -> Routine:
        caller.require_manager()
        return await self._database.read(queries.find, caller.scope) or _first(caller)

    async def change(self, caller: Caller, how: Callable[[Routine], Routine]) -> Routine:
        caller.require_manager()
        changed = await self._database.write(queries.change, _first(caller), how)
        self.wake()
        return changed

    def wake(self) -> None:
        self._job.wake()

    def close(self) -> None:
        self._job.close()

    async def _keep_all(self) -> float | None:
        due, failure = [], None
        for routine in await self._database.read(queries.ours):
            try:
                due += await self._keep(routine, (await self._choices.configs.get(routine.guild_id)).zone)
            except Exception as error:  # the other servers need not wait for this one
                failure = error
        if failure:
            raise failure
        return min(filter(None, due), default=None)

    async def _keep(self, routine: Routine, zone: ZoneInfo) -> list[float | None]:
        """Do what is due, and give the times at which more will be."""
        now = self._now()
        if (ends_at := routine.season_ends_at(zone)) and now >= ends_at:
            routine = await self._database.write(queries.turn_season, routine, zone, now)
        if routine.podium_owed:
            ended = await self._database.read(
                leaderboards.page, routine.guild_id, 0, Wanted(season=routine.podium_owed), now
            )
            await self._once(routine, "podium_owed", None, partial(self._announcer.season, routine, ended))
        if (morning_at := routine.morning_at(zone)) and now >= morning_at:
            today = last_morning(now, zone)
            yesterday = await self._daily.find(routine.guild_id, today - 1)
            board = await self._daily.board(yesterday, 0) if yesterday and yesterday.is_over(now) else None
            post = partial(self._announcer.morning, routine, date.fromordinal(today), board)
            await self._once(routine, "morning_day", today, post)
            routine = routine._replace(morning_day=today)
        return [routine.season_ends_at(zone), routine.morning_at(zone)]

    async def _once(self, routine: Routine, column: str, done: int | None, post: Callable[[], Awaitable[None]]) -> None:
        """Noted first, since a post that is lost in a crash is better than two. A failure takes the note back."""
        owed = getattr(routine, column)
        if await self._database.write(queries.swap, routine.guild_id, column, owed, done):
            try:
                await post()
            except Exception:
                await self._database.write(queries.swap, routine.guild_id, column, done, owed)
                raise


def _first(caller: Caller) -> Routine:
    return Routine(caller.scope, caller.place.channel_id, caller.place_language)
