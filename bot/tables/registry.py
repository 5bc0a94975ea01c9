"""All the tables that this process runs."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.i18n import N_, Refusal
from bot.settings import Settings
from bot.store import tables as stored_tables
from bot.store.database import Database
from bot.store.results import MatchResult
from bot.store.tables import Messages
from bot.tables import clock, play, presence, storage, verdict
from bot.tables.live import LiveTable, TableOver
from bot.tables.spec import Place, TableSpec
from bot.tables.table import Table
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import LostSeconds, Timekeeper
from bot.tables.values import Stage

MOST_A_MEMBER = 3


class PlaceTaken(Exception):
    """The place already has a table."""

    def __init__(self, live: LiveTable) -> None:
        self.live = live


class Ended(NamedTuple):
    """The news that a table is over. It comes once the result is saved."""

    table_id: int
    result: MatchResult | None  # None if the match does not count
    event_id: int | None = None


class Tables:
    """Opens, finds and restores tables, and tells its listeners when one opens or ends."""

    def __init__(self, database: Database, settings: Settings, now: Callable[[], float], lost: LostSeconds) -> None:
        self.on_open: list[Callable[[LiveTable, Messages], None]] = []
        self.on_end: list[Callable[[Ended], None]] = [self._release]
        self._thinker = Thinker(settings.think_ms, now)
        self._database = database
        self._settings = settings
        self._now = now
        self._lost = lost
        self._by_id: dict[int, LiveTable] = {}
        self._by_place: dict[Place, LiveTable] = {}
        self._timekeepers: dict[int, Timekeeper] = {}
        self._opening = asyncio.Lock()

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._by_id.values()))

    def at(self, place: Place) -> LiveTable | None:
        return self._by_place.get(place)

    def find(self, place: Place, table_id: int | None = None) -> LiveTable:
        """The table that a command or a button means. It must be at the sender's place, whatever a button says."""
        live = self.at(place) if table_id is None else self._by_id.get(table_id)
        if live is None and table_id is None:
            raise Refusal(N_("There is no table in this channel. Type `/29 start` to open one."))
        if live is None or live.table.place != place:
            raise TableOver
        return live

    def require_space(self, scope: int) -> None:
        if len(self._by_id) >= self._settings.max_tables:
            raise Refusal(N_("Every table I can run is in use just now. Please try again in a few minutes."))
        most = self._settings.max_tables_per_server
        if sum(live.table.scope == scope for live in self._by_id.values()) >= most:
            raise Refusal(N_("This server is at its limit of open tables ({most}). Please wait for one."), most=most)

    def require_share(self, scope: int, user_id: int) -> None:
        """So that one member cannot use up a server's tables."""
        theirs = (live.table for live in self._by_id.values() if live.table.host == user_id)
        if sum(table.scope == scope and table.seat_of(user_id) is not None for table in theirs) >= MOST_A_MEMBER:
            raise Refusal(
                N_("You already have {most} tables open here. Finish or leave one first."), most=MOST_A_MEMBER
            )

    async def open(self, spec: TableSpec) -> LiveTable:
        """Store a new table and begin running it."""
        async with self._opening:
            if live := self.at(spec.place):
                raise PlaceTaken(live)
            self.require_space(spec.scope)
            now = self._now()
            begin = play.begin_fixture if spec.fixture else clock.restarted
            table = await self._database.write(storage.add, begin(Table.of(spec, now), now), now)
            return self._run(table, Messages())

    async def restore(self) -> None:
        for table, messages in await self._database.write(storage.restore, self._now()):
            self._run(table, messages)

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

    def _run(self, table: Table, messages: Messages) -> LiveTable:
        live = LiveTable(table, self._database, self._now)
        if table.stage is not Stage.ENDED:  # one that ended just before a restart is still to be shown
            timekeeper = Timekeeper(live, self._thinker, self._settings.pace_seconds, self._now, self._lost)
            self._by_id[table.id] = self._by_place[table.place] = live
            self._timekeepers[table.id] = timekeeper
            live.watchers += [timekeeper.plan, partial(self._announce_end, live)]
            timekeeper.plan()
        for listener in self.on_open:
            listener(live, messages)
        return live

    def _announce_end(self, live: LiveTable) -> None:
        if live.table.stage is Stage.ENDED:
            event_id = live.table.fixture.event if live.table.fixture else None
            for listener in self.on_end:
                listener(Ended(live.table.id, verdict.result(live.table, self._now()), event_id))

    def _release(self, ended: Ended) -> None:
        del self._by_place[self._by_id.pop(ended.table_id).table.place], self._timekeepers[ended.table_id]
