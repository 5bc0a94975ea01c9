"""The long-lived parts of a running bot. A cog asks for those that it uses by their types."""

from contextlib import suppress

import discord

from bot.connection.gateway import Gateway
from bot.connection.web_api import WebApi
from bot.events.director import Director
from bot.events.registry import Events
from bot.settings import Settings
from bot.store.choices import Choices
from bot.store.database import Database, NotSaved
from bot.store.export import Exports
from bot.study.daily import Daily
from bot.study.hints import Hints
from bot.study.reviewer import Reviewer
from bot.study.worker import Worker
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Sleep
from bot.ui.delivery import Delivery
from bot.ui.members import Members
from bot.ui.places import Places

STUDY_JOBS = 32  # hints and daily moves that may be waiting


def now() -> float:
    """discord.py's clock, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class Services:
    """Builds the parts on an open database, and closes them all."""

    def __init__(
        self, client: discord.Client, settings: Settings, web: WebApi, gateway: Gateway, database: Database
    ) -> None:
        self.settings = settings
        self.database = database
        self.choices = Choices(database)
        self.exports = Exports(database, now)
        self.tables = Tables(database, settings, now, self._lost_seconds)
        self.delivery = Delivery(client, web, gateway, database, self.choices, self.tables)
        self.events = Events(database, now)
        self.delivery.show_events(self.events, Director(self.events, self.tables, database, settings.pace_seconds, now))
        self.places = Places(client, web, gateway, self.delivery)
        self.members = Members(client, database, self.tables)
        self._study = Worker("study", STUDY_JOBS)  # reviews have their own, so that a tap on a card never waits for one
        self.daily = Daily(database, self._study, now)
        self.hints = Hints(self._study, settings.think_ms)
        self.reviewer = Reviewer()

    def by_type(self) -> dict[type, object]:
        return {type(part): part for name, part in vars(self).items() if not name.startswith("_")}

    async def close(self) -> None:
        for part in (self.delivery, self._study, self.reviewer):
            part.close()
        try:
            with suppress(NotSaved):
                await self.tables.close()
        finally:
            await self.database.close()

    async def _lost_seconds(self, table: Table, since: float) -> float | Sleep:
        lost = await self.delivery.lost_seconds(table, since)
        return lost if isinstance(lost, Sleep) else max(lost, await self.database.lost_seconds(since))
