"""Showing, exporting and erasing the caller's own data."""

from collections.abc import Callable
from contextlib import suppress

from bot.features.caller import Caller
from bot.features.privacy import erasing, erasures
from bot.features.privacy.erasing import Holdings
from bot.features.privacy.export import Exports
from bot.store.choices import Choices
from bot.store.database import Database
from bot.tables import presence
from bot.tables.live import TableOver
from bot.tables.registry import Tables


class Privacy:
    """Each covers every server."""

    def __init__(
        self, database: Database, choices: Choices, tables: Tables, forget_after_days: int, now: Callable[[], float]
    ) -> None:
        self.forget_after_days = forget_after_days
        self.on_erased: list[Callable[[], None]] = []
        self._database = database
        self._choices = choices
        self._tables = tables
        self._exports = Exports(database, now)

    async def holdings(self, caller: Caller) -> Holdings:
        return await self._database.read_long(erasing.holdings, caller.person.id)

    async def export(self, caller: Caller) -> tuple[str, bytes]:
        return await self._exports.make(caller.person.id)

    async def is_at_a_table(self, caller: Caller) -> bool:
        return await self._database.read(erasing.at_a_table, caller.person.id)

    async def erase(self, caller: Caller) -> None:
        """Call `scrub` once the caller has been told."""
        user_id = caller.person.id
        for live in self._tables:
            if presence.names(live.table, user_id):
                with suppress(TableOver):
                    await live.change(presence.forget, user_id)
        for column in await self._database.read_long(erasing.long_past, user_id):
            await self._database.write_in_slices(erasing.erase_a_slice, column, user_id)
        await self._database.write(erasing.erase, user_id)
        self._choices.preferences.forget(user_id)
        for listener in self.on_erased:
            listener()
        await self._database.write(erasures.note, user_id, caller.now)

    async def scrub(self) -> None:
        """Clear away the old copies of erased rows, which can take a while."""
        await self._database.scrub()
