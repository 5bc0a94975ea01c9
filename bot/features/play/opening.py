"""Opening a table: a lobby in a channel, a private match, or a rematch."""

from dataclasses import replace

from bot.features.caller import Caller
from bot.features.history import past
from bot.features.play import rematch, remembered
from bot.features.play.base import AtATable
from bot.features.play.rematch import LastMatch
from bot.features.play.remembered import Game
from bot.store.database import Database
from bot.tables.displays import Display
from bot.tables.registry import PlaceTaken, Tables
from bot.tables.spec import Options, TableSpec

__all__ = ["Opening", "PlaceTaken"]


class Opening(AtATable):
    """Those that open a table give its id. With a display they raise `PlaceTaken` if its place has a table."""

    def __init__(self, tables: Tables, database: Database) -> None:
        super().__init__(tables)
        self._database = database

    def require_room(self, caller: Caller) -> None:
        self._tables.require_space(caller.scope)
        self._tables.require_share(caller.scope, caller.person.id)

    async def lobby_options(self, caller: Caller) -> Options:
        """Those of the last match that the caller hosted here."""
        return await self._database.read(remembered.load, caller.scope, caller.person.id, Game.LOBBY)

    async def open(self, caller: Caller, options: Options, display: Display | None) -> int:
        """With no display it is private, and is dealt at once."""
        if display is None and options.rated:
            self._tables.require_no_rated_solo(caller.scope, caller.person.id)
        return await self._open(caller, _alone(caller, options, display), display)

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
