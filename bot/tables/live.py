"""A table in memory. Every change passes through its lock and is committed before anyone sees it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.engine.view import is_secret
from bot.i18n import N_, Refusal
from bot.store.batching import BatchWriter
from bot.store.database import SLOW_SECONDS
from bot.tables import clock, presence, storage
from bot.tables.displays import Display, Place
from bot.tables.reactions import Reactions
from bot.tables.table import Table
from bot.tables.values import Stage

log = logging.getLogger(__name__)

P = ParamSpec("P")


class TableOver(Refusal):
    """The table has ended, or never was."""

    def __init__(self) -> None:
        super().__init__(N_("That table is over. Type `/29 start` to open a new one."))


class LiveTable:
    """Holds a table's present state and its displays, and tells its watchers when either has changed."""

    def __init__(self, table: Table, writer: BatchWriter[storage.Change], now: Callable[[], float]) -> None:
        self.table = table
        self.displays: dict[Place, Display] = {}
        self.watchers: list[Callable[[], None]] = []
        self.reactions = Reactions(self.tell_watchers)
        self._writer = writer
        self._now = now
        self._lock = asyncio.Lock()

    async def change(self, how: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kw: P.kwargs) -> Table:
        """Apply `how(table, now, ...)`. If it refuses, or the write fails, nothing has changed."""
        async with self._lock:
            try:
                return await self._apply(how, *args, **kw)
            except storage.MustForget as erased:
                await self._apply(presence.forget_all, erased.user_ids)
                return await self._apply(how, *args, **kw)

    @property
    def is_private(self) -> bool:
        """Whether its players can see it only in their own messages."""
        return not self.displays or self.table.out_of_sight

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    async def _apply(self, how: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kw: P.kwargs) -> Table:
        before, now = self.table, self._now()
        if before.stage is Stage.ENDED:
            raise TableOver
        after = how(before, now, *args, **kw)
        if after != before:
            await self._writer.write(storage.Change(before, after, now))
            waited = self._now() - now
            self.table = clock.shifted(after, now, waited) if waited > SLOW_SECONDS else after  # nobody could act
            _log(before, after)
            self.tell_watchers()
        return self.table


def _log(before: Table, after: Table) -> None:
    if after.deal is not None and after.deal_number == before.deal_number:
        for number, (seat, move) in enumerate(after.deal.turns[before.moment.move :], before.moment.move):
            shown = "chose trump" if is_secret(move) else move
            log.info("Table %d, deal %d, move %d: seat %d %s", after.id, after.deal_number, number, seat, shown)
    if after.stage is not before.stage:
        log.info("Table %d: %s", after.id, f"ended ({after.ending})" if after.ending else after.stage)
