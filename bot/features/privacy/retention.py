"""How long a server's data is kept: noting which are in use, and forgetting those that are long gone."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from cachetools import LRUCache

from bot.features.caller import Caller
from bot.features.privacy import erasing
from bot.store import servers
from bot.store.choices import Choices
from bot.store.database import Database, NotSaved
from bot.tables import ending
from bot.tables.displays import STRANGERS
from bot.tables.live import TableOver
from bot.tables.registry import Tables
from bot.tables.values import Ending

_DAY = 24 * 60 * 60
_SCOPES_KEPT = 10_000


class ServerList(Protocol):
    """What Discord says of servers."""

    def serves(self, guild_id: int) -> bool: ...
    def has_bot(self, guild_id: int) -> bool: ...


class Retention:
    """A server that has removed the bot is forgotten after some days, and a place that it was never in after disuse."""

    def __init__(
        self,
        database: Database,
        choices: Choices,
        tables: Tables,
        known: ServerList,
        days: int,
        now: Callable[[], float],
    ) -> None:
        self._database = database
        self._choices = choices
        self._tables = tables
        self._known = known
        self._days = days
        self._now = now
        self._hour_of_use: LRUCache[int, float] = LRUCache(_SCOPES_KEPT)

    async def note_use(self, caller: Caller, *, tokens_only: bool, is_command: bool) -> None:
        if tokens_only or not caller.place.guild_id:
            if self._hour_of_use.get(caller.scope) != caller.now // 3600:
                with suppress(NotSaved):  # much can be answered without the database
                    await self._database.write(servers.note_use, {caller.scope}, caller.now)
                    self._hour_of_use[caller.scope] = caller.now // 3600
        elif is_command and not self._known.has_bot(caller.scope):
            await self._database.write(servers.note_commands_only, caller.scope)

    async def take_stock(self) -> None:
        """Call it only once Discord has listed every server."""
        database, now = self._database, self._now()
        ours = filter(self._known.serves, await database.read(servers.known))
        absent, in_use = {each for each in ours if each != STRANGERS and not self._known.has_bot(each)}, set()
        for place, tokens_only, *_ in [each for live in self._tables for each in live.displays.values()]:
            if not place.guild_id or (tokens_only and place.guild_id in absent):
                in_use.add(place.scope)
            elif place.guild_id in absent:
                await self._tables.lose_place(place)
        await database.write(servers.note_use, in_use, now)
        await database.write(servers.mark_removed, absent, now)
        await database.write(servers.mark_unused, now)
        await self._forget(before=now - self._days * _DAY)

    async def _forget(self, before: float) -> None:
        due = await self._database.read(servers.removed_before, before)
        for live in self._tables:
            if live.table.scope in due:
                with suppress(TableOver):
                    await live.change(ending.end, Ending.CHANNEL_GONE)
        await self._database.write_in_slices(erasing.forget_a_slice, before)
        for guild_id in await self._database.write(servers.forget_removed, before):
            self._choices.configs.forget(guild_id)
