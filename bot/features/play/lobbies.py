"""A lobby: taking a seat, choosing the game, calling players, and starting."""

from collections.abc import Callable, Sequence

from bot.features.caller import Caller
from bot.features.play import calls
from bot.features.play.base import AtATable
from bot.i18n import N_, Refusal
from bot.store.database import Database
from bot.tables import lobby, pace
from bot.tables.registry import Tables
from bot.tables.spec import Options
from bot.tables.values import Stage
from bot.tables.view import TableView


class Lobbies(AtATable):
    """All but sitting and standing are the host's to do, or a guest's whom the host has kept waiting."""

    def __init__(self, tables: Tables, database: Database, pace_seconds: float) -> None:
        super().__init__(tables)
        self._database = database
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

    async def call_players(self, caller: Caller, table_id: int) -> tuple[list[int], str]:
        """Those to ping beside the server's role, and the language to do it in."""
        live = self._find(caller, table_id)
        table, display = live.table, live.displays.get(caller.place)
        table.require_lobby()
        table.own_seat(caller.person.id)
        if None not in table.people or table.options.invited_only or display is None or display.tokens_only:
            raise Refusal(N_("This table has no seat to offer."))
        seated, has_role = [each.id for each in table.people if each], caller.config.call_role is not None
        called = await self._database.write(calls.call, caller.scope, seated, has_role, caller.now)
        return called, caller.config.language or table.language
