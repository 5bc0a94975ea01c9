"""What the use cases at a table have in common."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.features.caller import Caller
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.view import TableView, view_of_table

P = ParamSpec("P")


class AtATable:
    """Each use case takes a table's id, or None for the one that a command means, and gives the caller's view of it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def view(self, caller: Caller, table_id: int | None = None) -> TableView:
        return view_of_table(self._find(caller, table_id).table, caller.person.id)

    def view_here(self, caller: Caller) -> TableView | None:
        """Of the table that everyone in the caller's place sees, if there is one."""
        live = self._tables.at(caller.place)
        return view_of_table(live.table, caller.person.id) if live else None

    def view_if_open(self, caller: Caller, table_id: int | None = None) -> TableView | None:
        live = self._tables.meant(caller.place, caller.person.id, table_id)
        return view_of_table(live.table, caller.person.id) if live else None

    def _find(self, caller: Caller, table_id: int | None) -> LiveTable:
        return self._tables.find(caller.place, caller.person.id, table_id)

    async def _change(
        self,
        caller: Caller,
        table_id: int | None,
        how: Callable[Concatenate[Table, float, P], Table],
        *args: P.args,
        **kw: P.kwargs,
    ) -> TableView:
        return view_of_table(await self._find(caller, table_id).change(how, *args, **kw), caller.person.id)
