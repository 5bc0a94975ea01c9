"""The long-lived parts of a running bot. A cog asks for those that it uses by their types."""

from contextlib import suppress
from functools import partial

import discord

from bot.adapters import member_lookup
from bot.adapters.calendar_posts import CalendarPosts
from bot.adapters.event_listings import EventListings
from bot.adapters.event_messages import EventMessages
from bot.adapters.event_venue import EventVenue
from bot.adapters.pool_messages import PoolMessages
from bot.connection.gateway import Gateway
from bot.connection.web_api import WebApi
from bot.delivery import Delivery, Places, Sender
from bot.features.daily.daily import Daily
from bot.features.daily.reminders import Reminders
from bot.features.events.director import Director
from bot.features.events.registry import Events
from bot.features.events.scheduler import Scheduler
from bot.features.events.use_cases import GameNights
from bot.features.history.use_cases import History
from bot.features.members import Members
from bot.features.moderation.use_cases import Moderation
from bot.features.play.lobbies import Lobbies
from bot.features.play.moves import Moves
from bot.features.play.opening import Opening
from bot.features.play.practice import Practice
from bot.features.play.seats import Seats
from bot.features.pool.matchmaker import Matchmaker
from bot.features.pool.use_cases import Pool
from bot.features.privacy.retention import Retention
from bot.features.privacy.use_cases import Privacy
from bot.features.ratings.use_cases import Ratings
from bot.features.recorders import RECORDERS
from bot.features.routines.routines import Routines
from bot.features.settings.use_cases import Configuring
from bot.features.study.hints import Hints
from bot.features.study.reviewer import Reviewer
from bot.features.study.worker import Worker
from bot.settings import Settings
from bot.store.choices import Choices
from bot.store.database import Database, NotSaved
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Sleep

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
        self.choices = choices = Choices(database)
        self.tables = tables = Tables(database, settings, now, self._lost_seconds, RECORDERS)
        self._study = Worker("study", STUDY_JOBS)  # reviews have their own, so that a tap on a card never waits for one

        self.opening = Opening(tables, database)
        self.practice = Practice(self.opening, tables, database)
        self.lobbies = Lobbies(tables, settings.pace_seconds)
        self.moves = Moves(tables, database, Hints(self._study, settings.think_ms), settings.pace_seconds)
        self.seats = Seats(tables)
        self.members = Members(partial(member_lookup.look_up, client), database, tables)
        self.ratings = Ratings(database, self.members)
        self.history = History(database, tables)
        self.configuring = Configuring(choices, tables, database)
        self.privacy = Privacy(database, choices, tables, settings.forget_after_days, now)
        self.retention = Retention(database, choices, tables, gateway, settings.forget_after_days, now)
        self.daily = Daily(database, self._study, now)
        self.reviewer = Reviewer()

        sender = Sender(client, web)
        self.delivery = Delivery(sender, gateway, choices, tables, settings.pace_seconds, self.ratings.changes_at)
        self.places = Places(client, web, gateway, tables)

        self.events = events = Events(database, now)
        self.moderation = Moderation(database, tables, events)
        self.nights = GameNights(events, database)
        venue = EventVenue(sender, choices)
        director = Director(events, tables, database, venue, settings.pace_seconds, now, self._lost_seconds)
        self._scheduler = Scheduler(events, tables, director, now)
        self._event_messages = EventMessages(self.delivery, events, venue)
        self._listings = EventListings(sender, events, venue)

        posts = CalendarPosts(sender, choices)
        self.routines = Routines(database, choices, self.daily, posts, now)
        self.reminders = Reminders(database, posts.remind, now)
        self.configuring.on_new_zone.append(self.routines.wake)

        self.matchmaker = Matchmaker(database, choices, tables, now)
        self.privacy.on_erased.append(self.matchmaker.wake)
        self.pool = Pool(self.matchmaker, database, choices, tables, now)
        self.pool_messages = PoolMessages(self.delivery, self.pool, self.matchmaker)

    def by_type(self) -> dict[type, object]:
        return {type(part): part for name, part in vars(self).items() if not name.startswith("_")}

    async def close(self) -> None:
        for part in (
            self.matchmaker,
            self.pool_messages,
            self._scheduler,
            self._listings,
            self.routines,
            self.reminders,
            self.delivery,
            self._study,
            self.reviewer,
        ):
            part.close()
        try:
            with suppress(NotSaved):
                await self.tables.close()
        finally:
            await self.database.close()

    async def _lost_seconds(self, table: Table, since: float) -> float | Sleep:
        lost = await self.delivery.lost_seconds(table, since)
        return lost if isinstance(lost, Sleep) else max(lost, await self.database.lost_seconds(since))
