"""Everything a table does by itself: computers' moves, the next deal, reminders, time-outs and closing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace

from bot.ai.cast import Level, computer_at
from bot.engine import Move, view_of
from bot.faults import traced
from bot.store.database import NotSaved
from bot.tables import clock, ending, pace, play
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tables.thinker import Thinker
from bot.tables.values import Sleep, Stage

log = logging.getLogger(__name__)

RETRY_SECONDS = 15
JUMP_SECONDS = 2  # the wall clock has been set, or the machine has slept, if it strays this far

# For how many seconds, from a monotonic time until now, a table's players could not act; or that nothing can show it.
LostSeconds = Callable[[Table, float], Awaitable[float | Sleep]]


class Timekeeper:
    """Keeps one task that waits for whatever is due next at a table, and replaces it when something else is."""

    def __init__(
        self, live: LiveTable, thinker: Thinker, pace_seconds: float, now: Callable[[], float], lost: LostSeconds
    ) -> None:
        self._live = live
        self._thinker = thinker
        self._pace_seconds = pace_seconds
        self._now = now
        self._lost = lost
        self._deadline: float | None = None
        self._set_at = self._wall_at = 0.0  # when that deadline was set, by the monotonic and the wall clock
        self._due: Hashable = None
        self._task: asyncio.Task[None] | None = None

    def plan(self) -> None:
        """Start waiting for what is due next, unless that has not changed."""
        table = self._live.table
        if table.deadline != self._deadline:
            self._deadline, self._set_at, self._wall_at = table.deadline, time.monotonic(), self._now()
        automatic = _automatic_seat(table)
        movers = _computers_to_move(table), automatic is not None and (automatic, table.chosen_at[automatic])
        due = (table.stage, table.moment, table.hurried, movers, table.deadline, table.reminded)
        if due != self._due:
            self._due = due
            self.stop()
            if table.stage is not Stage.ENDED:
                self._task = asyncio.create_task(self._keep_stepping(), name=f"table {table.id}")

    def stop(self) -> None:
        # A task that made the change itself is about to finish, and must not be cut short.
        if self._task is not None and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = None

    async def _keep_stepping(self) -> None:
        """A step's own change plans the next task, as does anyone else's. Until then, a failed step is tried again."""
        failed = False
        while self._task is asyncio.current_task():
            table = self._live.table
            try:
                await (self._live.change(clock.extended) if failed else self._step(table))
                failed = False
            except Exception as error:
                if not isinstance(error, NotSaved):
                    log.error("Table %d, deal %d, move %d: %s", table.id, *table.moment, traced(error))
                failed = True
                await asyncio.sleep(RETRY_SECONDS)

    async def _step(self, table: Table) -> None:
        if table.stage is Stage.PLAYING and not table.on_turn:
            await asyncio.sleep(self._pace_unit(table) * pace.before_next_step(table))
            await self._live.change(play.go_on, table.moment)
        elif (seat := _automatic_seat(table)) is not None:
            await self._move_by_itself(table, seat)
        elif computers := _computers_to_move(table):
            await self._live.change(play.by_computer, table.moment, await self._think(table, computers))
        else:
            await self._wait_for_people(table)

    async def _move_by_itself(self, table: Table, seat: int) -> None:
        now, reminder = self._now(), clock.reminder_time(table)
        thought = pace.seeming_thought(table, seat, clock.allowance(table) or 0) if self._pace_seconds else 0
        used = max(clock.seconds_used(table, now), 0)
        thinking = thought - used
        if reminder and thinking > max(reminder - now, 0):  # the lack of a ping would tell too
            return await self._wait_for_people(table)
        least = self._pace_unit(table) * pace.before_automatic_move(table, seat)
        if table.asked:  # they all think at once, so one seat's pause does not wait for another's
            least -= used
        await asyncio.sleep(max(0, thinking, least, self._seconds_to_undo(seat)))
        await self._live.change(play.by_itself, table.moment, seat)
        return None

    async def _wait_for_people(self, table: Table) -> None:
        reminder = clock.reminder_time(table) if table.on_turn else None
        assert table.deadline is not None
        await _sleep_until(self._set_at + (reminder or table.deadline) - self._wall_at)
        jump = (self._now() - self._wall_at) - (time.monotonic() - self._set_at)
        if abs(jump) > JUMP_SECONDS:
            await self._live.change(clock.shifted, jump)
        elif reminder:
            await self._live.change(_mark_reminded)
        elif table.is_untimed and table.on_turn and (not table.asleep or clock.waits_for_ever(table)):
            await self._live.change(clock.set_aside)
        elif isinstance(lost := await self._lost(table, self._set_at), Sleep):
            await self._live.change(clock.put_to_sleep, lost)
        elif lost:
            await self._live.change(clock.extended, lost)
        else:
            await self._time_out(table)

    async def _time_out(self, table: Table) -> None:
        if table.stage is not Stage.PLAYING or table.asleep:
            await self._live.change(ending.give_up_waiting)
        elif table.asked:
            await self._live.change(play.by_silence, table.moment)
        else:
            ((seat, move),) = (await self._think(table, table.on_turn)).items()
            await self._live.change(play.by_clock, table.moment, seat, move)

    async def _think(self, table: Table, seats: tuple[int, ...]) -> dict[int, Move]:
        """These seats' moves, after a pause that hides how hard they were to find."""
        ready_at = time.monotonic() + self._pace_unit(table) * pace.before_next_step(table)
        seconds = self._pace_unit(table) * pace.MOVE / len(seats)
        moves = {}
        for seat in seats:
            view = view_of(table.deal_facing(seat), seat)
            level = computer_at(table.options.level, seat) if table.is_computers_own(seat) else Level.EXPERT
            moves[seat] = await self._thinker.move(table.id, view, level, table.match, seconds)
        await _sleep_until(ready_at)
        return moves

    def _seconds_to_undo(self, seat: int) -> float:
        """The seconds that are left for taking back a card chosen early."""
        table = self._live.table
        since = max(0, self._now() - table.chosen_at[seat])
        return self._pace_seconds * pace.UNDO - since if table.is_playing_premove(seat) else 0

    def _pace_unit(self, table: Table) -> float:
        return self._pace_seconds * table.options.pace


async def _sleep_until(when: float) -> None:
    if when > time.monotonic():
        await asyncio.sleep(when - time.monotonic())


def _computers_to_move(table: Table) -> tuple[int, ...]:
    return tuple(seat for seat in table.yet_to_move if not table.seats[seat].present)


def _automatic_seat(table: Table) -> int | None:
    return next((seat for seat in table.yet_to_move if table.automatic_move(seat) is not None), None)


def _mark_reminded(table: Table, _now: float) -> Table:
    return replace(table, reminded=True)
