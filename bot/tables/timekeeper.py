"""Everything a table does by itself: computers' moves, the next deal, reminders, time-outs and closing."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import replace

from bot.ai import Level
from bot.engine import Move, view_of
from bot.i18n import Refusal
from bot.store.database import NotSaved
from bot.tables import clock, ending, play
from bot.tables.live import LiveTable
from bot.tables.table import Ending, Moment, Stage, Table
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)

RETRY_SECONDS = 15


class Timekeeper:
    """Keeps one task that waits for whatever is due next at a table, and replaces it when something else is."""

    def __init__(
        self, live: LiveTable, thinker: Thinker, pace: float, now: Callable[[], float], online: Callable[[], bool]
    ) -> None:
        self._live = live
        self._thinker = thinker
        self._host_pace = pace
        self._now = now
        self._online = online
        self._due: Hashable = None
        self._task: asyncio.Task[None] | None = None

    def plan(self) -> None:
        table = self._live.table
        due = (table.stage, table.moment, _computers_to_move(table), table.deadline, table.reminded)
        if due != self._due:
            self._due = due
            self.stop()
            if table.stage is not Stage.ENDED:
                self._task = asyncio.create_task(self._attend(), name=f"table {table.id}")

    def stop(self) -> None:
        # A task that made the change itself is about to finish, and must not be cut short.
        if self._task is not None and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = None

    async def _attend(self) -> None:
        while True:
            try:
                return await self._step(self._live.table)
            except NotSaved:
                pass
            except Refusal:
                return None  # somebody moved first, and another task has been planned
            except Exception:
                log.exception("Table %d, deal %d, move %d: a fault", self._live.table.id, *self._live.table.moment)
            await asyncio.sleep(RETRY_SECONDS)
            if self._live.table.deadline is not None and self._live.table.stage is Stage.PLAYING:
                try:  # people could not move either, so they do not lose the time
                    await self._live.change(clock.restarted)
                except NotSaved:
                    continue
                return None

    async def _step(self, table: Table) -> None:
        if table.stage is not Stage.PLAYING:
            await self._sleep_until(table.deadline)
            await self._live.change(ending.end, Ending.FORGOTTEN)
        elif not table.on_turn:
            await asyncio.sleep(self._pace(table) * clock.pause_before_computer(table))
            await self._live.change(play.next_deal)
        elif computers := _computers_to_move(table):
            ready_at = self._now() + self._pace(table) * clock.pause_before_computer(table)
            moves = {seat: await self._think(table, seat) for seat in computers}
            await self._sleep_until(ready_at)
            await self._live.change(play.by_computer, table.moment, moves)
        elif (reminder := clock.reminder_time(table)) is not None:
            await self._sleep_until(reminder)
            await self._live.change(_reminded, table.moment)
        else:
            await self._sleep_until(table.deadline)
            await self._time_out(table)

    async def _time_out(self, table: Table) -> None:
        if not self._online():  # no tap can reach us, so nobody is late
            await self._live.change(clock.restarted)
        elif table.asked:
            await self._live.change(play.by_silence, table.moment)
        else:
            (seat,) = table.on_turn
            await self._live.change(play.by_clock, table.moment, seat, await self._think(table, seat))

    async def _think(self, table: Table, seat: int) -> Move:
        stands_in = table.seats[seat].person is not None or any(place.seat == seat for place in table.walked_out)
        level = Level.EXPERT if stands_in else table.options.level
        view = view_of(table.deal_facing(seat), seat)
        return await self._thinker.move(table.id, view, level, table.match, self._pace(table))

    def _pace(self, table: Table) -> float:
        return self._host_pace * table.options.pace

    async def _sleep_until(self, when: float | None) -> None:
        if when is not None and when > self._now():
            await asyncio.sleep(when - self._now())


def _computers_to_move(table: Table) -> tuple[int, ...]:
    return tuple(seat for seat in table.yet_to_move if not table.seats[seat].present)


def _reminded(table: Table, _now: float, moment: Moment) -> Table:
    return replace(table, reminded=True) if table.moment == moment else table
