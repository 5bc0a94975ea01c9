"""Opening a table: a lobby in a channel, a private match, or a rematch."""

import asyncio
from dataclasses import replace

from bot.features.caller import Caller
from bot.features.history import past
from bot.features.play import rematch
from bot.features.play.base import AtATable
from bot.features.play.rematch import LastMatch
from bot.store.database import Database
from bot.tables.displays import Display
from bot.tables.registry import PlaceTaken, Tables
from bot.tables.spec import Options, TableSpec

__all__ = ["Opening", "PlaceTaken", "usual_options"]


def usual_options(caller: Caller) -> Options:
    config = caller.config
    return Options(config.rules, clock=config.clock, pace=config.pace, show_points=config.show_points)


class Opening(AtATable):
    """Those that open a table give its id. With a display they raise `PlaceTaken` if its place has a table."""

    def __init__(self, tables: Tables, database: Database) -> None:
        super().__init__(tables)
        self._database = database
        self._opening_private = asyncio.Lock()

    def require_room(self, caller: Caller) -> None:
        self._tables.require_space(caller.scope)
        self._tables.require_share(caller.scope, caller.person.id)

    async def open(self, caller: Caller, options: Options, display: Display) -> int:
        return await self._open(caller, _alone(caller, options, display), display)

    async def open_private(self, caller: Caller, options: Options) -> int:
        """Deal at once against computers, unless the caller has such a match here already."""
        async with self._opening_private:
            for live in self._tables.of(caller.person.id):
                if not live.displays and live.table.is_solo and live.table.scope == caller.scope:
                    return live.table.id
            return await self._open(caller, _alone(caller, options, None), None)

    async def last_match(self, caller: Caller, table_id: int, *, anywhere: bool = False) -> LastMatch:
        """One of this server's, or with `anywhere` any that the caller played."""
        scope = await self._database.read(past.scope_of, caller, table_id) if anywhere else caller.scope
        return await self._database.read(rematch.load, scope, table_id)

    async def rematch(self, caller: Caller, last: LastMatch, display: Display, *, winners_stay: bool) -> int:
        """The same game, within the server's present limits."""
        alone = _alone(caller, last.options, display)
        spec = rematch.spec_after(last._replace(options=alone.options), alone, caller.now, winners_stay=winners_stay)
        return await self._open(caller, spec, display)

    async def recent_options(self, caller: Caller) -> Options | None:
        return await self._database.read(rematch.recent_options, caller.place, caller.now)

    async def _open(self, caller: Caller, spec: TableSpec, display: Display | None) -> int:
        self._tables.require_share(caller.scope, caller.person.id)
        return (await self._tables.open(spec, display)).table.id


def _alone(caller: Caller, options: Options, display: Display | None) -> TableSpec:
    host, place = caller.person, display.place if display else caller.place
    options = replace(options, clock=caller.config.nearest_clock(options.clock))
    people = (host, None, None, None)
    return TableSpec(place, caller.scope, caller.place_language, host.id, people, options, tap=caller.id)
