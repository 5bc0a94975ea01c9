"""Practice: a private match against computers, which is dealt at once and waits for its player."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.ai import Level
from bot.features.caller import Caller
from bot.features.play import ladder, remembered
from bot.features.play.ladder import Ladder
from bot.features.play.opening import Opening
from bot.features.play.remembered import Game
from bot.store.database import Database
from bot.tables import presence
from bot.tables.live import LiveTable, TableOver
from bot.tables.registry import Tables
from bot.tables.spec import Options


class Practice:
    """A player has at most one unrated match of this kind, and one rated."""

    def __init__(self, opening: Opening, tables: Tables, database: Database) -> None:
        self._opening = opening
        self._tables = tables
        self._database = database
        self._dealing = asyncio.Lock()  # so that a double tap opens one table

    async def options(self, caller: Caller) -> Options:
        return await self._database.read(remembered.load, caller.scope, caller.person.id, Game.PRACTICE)

    async def choose(self, caller: Caller, change: Callable[[Options], Options]) -> Options:
        """The options of the caller's next match."""
        chosen = change(await self.options(caller))
        await self._database.write(remembered.save, caller.scope, caller.person.id, Game.PRACTICE, chosen, caller.now)
        return chosen

    def in_progress(self, caller: Caller, *, rated: bool) -> int | None:
        live = self._find(caller, rated=rated)
        return live.table.id if live else None

    async def play(self, caller: Caller, options: Options) -> int:
        """The id of the caller's match in progress that is as rated as these options, or else of a new one."""
        async with self._dealing:
            return self.in_progress(caller, rated=options.rated) or await self._opening.open(caller, options, None)

    async def start_afresh(self, caller: Caller) -> int:
        """A new match with the caller's options, in place of their unrated one. A rated one is never given up here."""
        return await self._start(caller, await self.options(caller))

    async def standing(self, caller: Caller) -> Ladder:
        return await self._database.read(ladder.load, caller.person.id)

    async def climb(self, caller: Caller) -> int:
        """Start afresh against the ladder's next opponents, under the caller's rules."""
        lineup = (await self.standing(caller)).next or Level.EXPERT
        return await self._start(
            caller, replace(await self.options(caller), level=lineup, goal=ladder.GOAL, deals=None, rated=False)
        )

    async def _start(self, caller: Caller, options: Options) -> int:
        async with self._dealing:
            if options.rated:
                self._tables.require_no_rated_solo(caller.scope, caller.person.id)
            if old := self._find(caller, rated=False):
                with suppress(TableOver):
                    await old.change(presence.leave, caller.person.id)
            return await self._opening.open(caller, options, None)

    def _find(self, caller: Caller, *, rated: bool) -> LiveTable | None:
        private = (
            live for live in reversed(self._tables.of(caller.person.id)) if not (live.displays or live.table.from_pool)
        )
        return next((live for live in private if live.table.is_untimed and live.table.options.rated == rated), None)
