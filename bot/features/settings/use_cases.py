"""Changing a server's settings, and a player's own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.features.caller import Caller
from bot.features.pool import calls
from bot.features.settings import zones
from bot.i18n import Refusal
from bot.people import Preferences
from bot.server_config import ServerConfig
from bot.store.choices import Choices
from bot.store.database import Database
from bot.tables import presence
from bot.tables.automatic import Habits
from bot.tables.registry import Tables


class Configuring:
    """Each change gives all the settings as they then are."""

    def __init__(self, choices: Choices, tables: Tables, database: Database) -> None:
        self.on_new_zone: list[Callable[[], None]] = []
        self._choices = choices
        self._tables = tables
        self._database = database

    async def server(self, caller: Caller, change: Callable[[ServerConfig], ServerConfig]) -> ServerConfig:
        caller.require_manager()
        return await self._change(caller, change)

    async def zone(self, caller: Caller, name: str) -> ServerConfig:
        """An organiser may give the first answer, since it is their event that needs it."""
        if caller.config.time_zone or not caller.may("manage_events"):
            caller.require_manager()
        zone = await asyncio.to_thread(zones.zone_named, name)
        return await self._change(caller, lambda config: replace(config, time_zone=zone))

    async def player(self, caller: Caller, changes: dict[str, Any]) -> Preferences:
        user_id = caller.person.id
        chosen = await self._choices.preferences.change(user_id, lambda old: replace(old, **changes))
        if changes.get("calls"):  # a server calls only those whom it knows
            await self._database.write(calls.enlist, caller.scope, caller.person)
        for live in self._tables.of(user_id):
            with suppress(Refusal):  # a table also learns them with each move
                await live.change(presence.take_habits, user_id, Habits.of(chosen))
        return chosen

    async def _change(self, caller: Caller, change: Callable[[ServerConfig], ServerConfig]) -> ServerConfig:
        changed = await self._choices.configs.change(caller.scope, change)
        for listener in self.on_new_zone if changed.time_zone != caller.config.time_zone else ():
            listener()
        return changed
