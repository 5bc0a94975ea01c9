"""A lobby: taking a seat, choosing the game, and starting."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.features.caller import Caller
from bot.features.play.base import AtATable
from bot.tables import lobby, pace
from bot.tables.displays import Display
from bot.tables.live import TableOver
from bot.tables.registry import Tables
from bot.tables.spec import Options
from bot.tables.values import Stage
from bot.tables.view import TableView


class Lobbies(AtATable):
    """All but sitting and standing are the host's to do, or a guest's whom the host has kept waiting."""

    def __init__(self, tables: Tables, pace_seconds: float) -> None:
        super().__init__(tables)
        self._lag = pace_seconds * pace.TERMS_LAG

    async def sit(self, caller: Caller, table_id: int, side: int | None = None) -> TableView:
        return await self._change(caller, table_id, lobby.sit, caller.person, side, self._lag)

    async def stand_up(self, caller: Caller, table_id: int) -> TableView:
        return await self._change(caller, table_id, lobby.stand_up, caller.person.id)

    async def act_as_host(self, caller: Caller, table_id: int) -> TableView:
        return await self._change(caller, table_id, lobby.as_host, caller.person.id)

    async def choose(self, caller: Caller, table_id: int, change: Callable[[Options], Options]) -> TableView:
        return await self._change(caller, table_id, lobby.choose, caller.person.id, change)

    async def invite(self, caller: Caller, table_id: int, guests: Sequence[int]) -> TableView:
        return await self._change(caller, table_id, lobby.invite, caller.person.id, guests)

    async def remove(self, caller: Caller, table_id: int, guest_id: int) -> TableView:
        return await self._change(caller, table_id, lobby.remove, caller.person.id, guest_id)

    async def start(self, caller: Caller, table_id: int) -> TableView:
        table = self._find(caller, table_id).table
        if table.stage is Stage.LOBBY and table.is_solo and table.options.rated and table.host == caller.person.id:
            self._tables.require_no_rated_solo(caller.scope, caller.person.id)
        return await self._change(caller, table_id, lobby.start, caller.person.id, caller.id)

    async def sit_from_afar(self, caller: Caller, table_id: int, seen_at: float) -> Display:
        """Take a seat in another channel that the caller can see. It accepts the terms, unless they are newer."""
        live = self._tables.get(table_id)
        shown = (each for each in live.displays.values() if each.place.scope == caller.scope) if live else ()
        display = next((each for each in shown if caller.sees(each.place.channel_id)), None)
        if display is None:
            raise TableOver
        there, lag = replace(caller, place=display.place), caller.now - seen_at
        await self._change(there, table_id, lobby.sit, caller.person, None, lag)
        return display
