"""Each open event's entry in its server's list of scheduled events, where the bot may make one."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

import discord

from bot.adapters.event_venue import EventVenue
from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.delivery import Sender
from bot.features.events.event import Event, EventStage
from bot.features.events.registry import EventKey, Events
from bot.tables.displays import Place
from bot.ui.words import events as words

_LEAST_NOTICE = timedelta(seconds=10)  # Discord refuses a start in the past


class ScheduledListing(NamedTuple):
    """What a scheduled event should say."""

    name: str
    description: str
    start_time: datetime
    end_time: datetime
    started: bool


class EventListings:
    """A channel has one event at a time, so its listing is found by the link to the channel, and no id is stored."""

    def __init__(self, sender: Sender, events: Events, venue: EventVenue) -> None:
        self._client = sender.client
        self._web = sender.web
        self._events = events
        self._venue = venue
        self._changed: list[Place] = []
        self._listed: dict[Place, ScheduledListing] = {}
        self._job = RetryingJob("ScheduledListing an event")
        events.on_change.append(self._note_change)

    def close(self) -> None:
        self._job.close()

    def _note_change(self, key: EventKey) -> None:
        if (place := self._events.running[key]) not in self._changed:
            self._changed.append(place)
        self._job.run_soon(self._update_all)

    async def _update_all(self) -> None:
        while self._changed:
            place = self._changed.pop(0)
            try:
                await self._update(place)
            except Exception:
                self._changed.append(place)  # behind the other servers'
                raise

    async def _update(self, place: Place) -> None:
        guild = self._client.get_guild(place.guild_id)
        if guild is None or guild.unavailable or not guild.me.guild_permissions.create_events:
            return
        event = await self._events.open_in(place)
        wanted = await self._listing_of(event) if event else None
        if wanted and wanted == self._listed.get(place):
            return
        with errors.unless_refused(f"A scheduled event in server {guild.id}"):
            await self._put(guild, f"https://discord.com/channels/{guild.id}/{place.channel_id}", wanted)
        self._listed.pop(place, None)
        self._listed |= {place: wanted} if wanted else {}

    async def _listing_of(self, event: Event) -> ScheduledListing:
        start = datetime.fromtimestamp(round(event.starts_at), UTC)
        with await self._venue.speaking(event):
            description = words.listing(event)
        end = start + timedelta(minutes=event.plan.minutes[1])
        return ScheduledListing(event.plan.name, description, start, end, event.stage is EventStage.PLAYING)

    async def _put(self, guild: discord.Guild, location: str, wanted: ScheduledListing | None) -> None:
        kept = None
        for each in await self._web.request(partial(guild.fetch_scheduled_events, with_counts=False)):
            if (each.creator_id, each.location) != (guild.me.id, location):
                continue
            if wanted and not kept and (each.status is discord.EventStatus.scheduled or wanted.started):
                kept = each
            else:
                with suppress(discord.NotFound):
                    await self._web.request(each.delete)
        if wanted is None:
            return
        if wanted.started:
            if kept and kept.status is discord.EventStatus.scheduled:
                await self._web.request(kept.start)
        elif wanted.start_time > discord.utils.utcnow() + _LEAST_NOTICE:
            await self._write(guild, location, wanted, kept)

    async def _write(
        self, guild: discord.Guild, location: str, wanted: ScheduledListing, kept: discord.ScheduledEvent | None
    ) -> None:
        fields = wanted._asdict()
        del fields["started"]
        if kept is None:
            external = {"entity_type": discord.EntityType.external, "privacy_level": discord.PrivacyLevel.guild_only}
            await self._web.request(partial(guild.create_scheduled_event, location=location, **fields | external))
        elif any(getattr(kept, name) != value for name, value in fields.items()):
            await self._web.request(partial(kept.edit, location=location, **fields))
