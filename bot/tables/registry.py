"""All the tables that this process runs."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.i18n import N_, Refusal
from bot.settings import Settings
from bot.store import tables as stored_tables
from bot.store.batching import BatchWriter
from bot.store.database import Database, NotSaved
from bot.tables import clock, play, presence, storage, verdict
from bot.tables.displays import STRANGERS, Display, Place
from bot.tables.live import LiveTable, TableOver
from bot.tables.outcome import MatchResult
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import LostSeconds, Timekeeper
from bot.tables.values import Sleep, Stage

MOST_A_MEMBER = 3


class PlaceTaken(Exception):
    """The place already has a table."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


class Ended(NamedTuple):
    """The news that a table is over. It comes once the result is saved."""

    table_id: int
    result: MatchResult | None  # None if the match does not count
    event_id: int | None = None


class Tables:
    """Opens, finds and restores tables, keeps their displays, and tells its listeners when one opens or ends."""

    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], float],
        lost: LostSeconds,
        recorders: Sequence[storage.Recorder],
    ) -> None:
        self.on_open: list[Callable[[LiveTable], None]] = []
        self.on_end: list[Callable[[Ended], None]] = []
        self._thinker = Thinker(settings.think_ms, now)
        self._database = database
        self._settings = settings
        self._now = now
        self._lost = lost
        self._recorders = recorders
        self._writer = BatchWriter(database, partial(storage.save, recorders=recorders))
        self._by_id: dict[int, LiveTable] = {}
        self._by_place: dict[Place, LiveTable] = {}
        self._timekeepers: dict[int, Timekeeper] = {}
        self._just_ended: TTLCache[int, LiveTable] = TTLCache(64, 300)  # their players may still react
        self._opening = asyncio.Lock()

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def get(self, table_id: int) -> LiveTable | None:
        return self._by_id.get(table_id)

    def open_or_just_ended(self, table_id: int) -> LiveTable:
        if live := self._by_id.get(table_id) or self._just_ended.get(table_id):
            return live
        raise TableOver

    def at(self, place: Place) -> LiveTable | None:
        return self._by_place.get(place)

    def of(self, user_id: int) -> list[LiveTable]:
        """Those at which this person sits, the oldest first."""
        return [live for live in self._by_id.values() if live.table.seat_of(user_id) is not None]

    def here(self, place: Place) -> LiveTable:
        if live := self.at(place):
            return live
        raise Refusal(N_("There is no table in this channel. Type `/29 start` to open one."))

    def meant(self, place: Place, user_id: int, table_id: int | None) -> LiveTable | None:
        """The table that a button means, if it is shown at that place or the sender sits at it.

        A command means the table at its place, unless the sender has no part in that and has a private one.
        """
        if table_id is None:
            live = self.at(place)
            theirs = [] if live and presence.names(live.table, user_id) else self.of(user_id)
            return next((each for each in reversed(theirs) if each.is_private), live)
        live = self.get(table_id)
        return live if live and (place in live.displays or live.table.seat_of(user_id) is not None) else None

    def find(self, place: Place, user_id: int, table_id: int | None) -> LiveTable:
        live = self.meant(place, user_id, table_id)
        if live is None and table_id is not None:
            raise TableOver
        return live or self.here(place)

    def require_space(self, scope: int) -> None:
        """A match that waits for an absent player takes none."""
        in_use = [live.table for live in self._by_id.values() if live.table.asleep is not Sleep.IDLE]
        if len(in_use) >= self._settings.max_tables:
            raise Refusal(N_("Every table I can run is in use just now. Please try again in a few minutes."))
        most = self._settings.max_tables_per_server
        if scope != STRANGERS and sum(table.scope == scope for table in in_use) >= most:
            raise Refusal(N_("This server is at its limit of open tables ({most}). Please wait for one."), most=most)

    def require_share(self, scope: int, user_id: int) -> None:
        """So that one member cannot use up a server's tables."""
        theirs = (live.table for live in self._by_id.values() if live.table.host == user_id)
        if sum(table.scope == scope and table.seat_of(user_id) is not None for table in theirs) >= MOST_A_MEMBER:
            raise Refusal(
                N_("You already have {most} tables open here. Finish or leave one first."), most=MOST_A_MEMBER
            )

    def require_no_rated_solo(self, scope: int, user_id: int) -> None:
        """With no clock, a rated match that is going badly could otherwise be left for a new one."""
        if any(
            live.table.is_untimed and live.table.options.rated and live.table.scope == scope
            for live in self.of(user_id)
        ):
            raise Refusal(N_("First finish or give up your rated match against computers. `/29 play` leads to it."))

    async def open(self, spec: TableSpec, display: Display | None) -> LiveTable:
        """Store a new table and begin running it. With no display it is private, and so has no lobby."""
        async with self._opening:
            self._require_free(display)
            self.require_space(spec.scope)
            now = self._now()
            begin = clock.restarted if display and not spec.fixture else play.begin_at_once
            table = begin(Table.of(spec, now), now)
            table = await self._database.write(storage.add, table, spec.place, display, now, self._recorders)
            return self._run(table, [display] if display else [])

    async def show(self, live: LiveTable, display: Display) -> None:
        """Show a table in one more place."""
        async with self._opening:
            self._require_free(display)
            await self._database.write(storage.save_display, live.table.id, display)
            if live.table.stage is not Stage.ENDED:
                live.displays[display.place], self._by_place[display.place] = display, live
                live.tell_watchers()

    async def note_messages(self, live: LiveTable, display: Display) -> None:
        if display.place in live.displays:
            await self._database.write(storage.save_display, live.table.id, display)
            live.displays[display.place] = display

    async def lose_place(self, place: Place) -> None:
        """Its channel is gone. A match waits for its players, who can go on in private from anywhere."""
        if live := self.at(place):
            with suppress(TableOver, NotSaved):  # if it cannot be saved, the table's own clocks see to it
                if len(live.displays) == 1:
                    await live.change(presence.lose_last_display)
                await self.free_place(live, place)

    async def free_place(self, live: LiveTable, place: Place) -> None:
        """Stop showing a table there."""
        await self._database.write(stored_tables.drop_display, live.table.id, place.channel_id)
        if self.at(place) is live:
            del self._by_place[place], live.displays[place]
            live.tell_watchers()

    async def shut_place(self, place: Place, *, shut: bool = True) -> None:
        """Nobody can play in an archived or locked thread, so until it is open again its table is out of sight."""
        if (live := self.at(place)) and len(live.displays) == 1:
            with suppress(TableOver, NotSaved):
                await live.change(presence.go_out_of_sight, shut)

    async def put_away(self, live: LiveTable) -> None:
        """An ended table has been shown as such, so a restart need not bring it back."""
        await self._database.write(stored_tables.close, live.table.id)

    async def restore(self) -> None:
        for table, displays in await self._database.write(storage.restore, self._now(), self._recorders):
            self._run(table, displays)

    async def forget_erased(self) -> None:
        """Take out of each table the people who were erased, by any process, while it named them."""
        for table_id, user_ids in (await self._database.read(stored_tables.to_forget)).items():
            if live := self._by_id.get(table_id):
                with suppress(TableOver):
                    await live.change(presence.forget_all, user_ids)

    async def close(self) -> None:
        for timekeeper in self._timekeepers.values():
            timekeeper.stop()
        self._thinker.close()
        if self._timekeepers:  # after a failed start, the time spent down is still owed
            await self._database.write(stored_tables.note_alive, self._now())

    def _require_free(self, display: Display | None) -> None:
        if display and (live := self.at(display.place)):
            raise PlaceTaken(live.table.id)

    def _run(self, table: Table, displays: Sequence[Display]) -> LiveTable:
        live = LiveTable(table, self._writer, self._now)
        is_over = table.stage is Stage.ENDED  # it ended just before a restart, and is still to be shown
        live.displays.update({each.place: each for each in displays if is_over or each.place not in self._by_place})
        if not is_over:
            timekeeper = Timekeeper(live, self._thinker, self._settings.pace_seconds, self._now, self._lost)
            self._by_id[table.id], self._timekeepers[table.id] = live, timekeeper
            self._by_place.update(dict.fromkeys(live.displays, live))
            live.watchers += [timekeeper.plan, partial(self._release_if_ended, live)]
            timekeeper.plan()
        for listener in self.on_open:
            listener(live)
        return live

    def _release_if_ended(self, live: LiveTable) -> None:
        table = live.table
        if table.stage is Stage.ENDED and table.id in self._by_id:
            del self._by_id[table.id], self._timekeepers[table.id]
            for place in live.displays:
                del self._by_place[place]
            self._just_ended[table.id] = live
            for listener in self.on_end:
                listener(
                    Ended(table.id, verdict.result(table, self._now()), table.fixture.event if table.fixture else None)
                )
