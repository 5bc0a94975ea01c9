"""Keeping each unfinished event moving, and its one message current."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.events import rounds, storage
from bot.events.director import Director
from bot.events.event import Event
from bot.events.registry import EventKey, Events, key_of
from bot.i18n import Refusal
from bot.store import events as stored
from bot.store.choices import Choices
from bot.store.database import Database
from bot.tables.registry import Ended
from bot.ui import permissions
from bot.ui.delivery.event_venue import EventVenue
from bot.ui.delivery.sender import Sender
from bot.ui.screen import Screen
from bot.ui.screens.standings import event_message

MOST_REPOSTS = 3  # between two changes, in case another bot deletes whatever is posted


@dataclass
class _Running:
    """Two jobs, so that a message that cannot be drawn holds no round up."""

    directing: RetryingJob
    drawing: RetryingJob
    alarm: asyncio.TimerHandle | None = None
    message_id: int | None = None
    shown: Screen | None = None
    changes: int = 0
    reposts: int = 0

    def close(self) -> None:
        self.directing.close()
        self.drawing.close()
        if self.alarm:
            self.alarm.cancel()


class EventDisplays:
    """Wakes the director whenever an event has changed or a time has come, and redraws the event."""

    def __init__(
        self,
        client: discord.Client,
        sender: Sender,
        database: Database,
        choices: Choices,
        events: Events,
        director: Director,
    ) -> None:
        self._client = client
        self._sender = sender
        self._database = database
        self._events = events
        self._director = director
        self._venue = EventVenue(client, sender, database, choices)
        self._running: dict[EventKey, _Running] = {}
        self._closed = False
        events.on_change.append(self.refresh)

    def adopt(self, keys: Iterable[EventKey]) -> None:
        """They wait for `recheck`, since no thread can be opened until the servers are known."""
        for key in keys:
            if key not in self._running:
                self._running[key] = _Running(
                    RetryingJob(f"Running event {key[1]}"), RetryingJob(f"Drawing event {key[1]}")
                )

    def refresh(self, key: EventKey) -> None:
        if not self._closed:
            self.adopt([key])
            running = self._running[key]
            running.changes, running.reposts = running.changes + 1, 0
            self._wake(key)
            self._redraw(key)

    def recheck(self, guild_id: int | None = None) -> None:
        """Events have been missed or a channel is gone, so only an edit can tell whether a message is still there."""
        for key, running in self._running.items():
            if guild_id in (None, key[0]):
                running.shown = None
                self.refresh(key)

    def table_ended(self, ended: Ended) -> None:
        for key in self._running:
            if key[1] == ended.event_id:
                self._wake(key)

    def lose_messages(self, message_ids: Iterable[int]) -> None:
        lost = set(message_ids)
        for key, running in self._running.items():
            if running.message_id in lost and running.reposts < MOST_REPOSTS:
                running.shown, running.reposts = None, running.reposts + 1
                self._redraw(key)

    def close(self) -> None:
        self._closed = True
        for running in self._running.values():
            running.close()

    def _wake(self, key: EventKey) -> None:
        self._running[key].directing.run_soon(partial(self._direct, key))

    def _redraw(self, key: EventKey) -> None:
        admit = partial(self._sender.redraws.admit_table, by_bot_token=True)
        self._running[key].drawing.run_soon(partial(self._draw, key), admit)

    async def _direct(self, key: EventKey) -> None:
        running = self._running[key]
        due = await self._director.advance(key, self._venue)
        if running.alarm:
            running.alarm.cancel()
        if due is not None and (wait := due - discord.utils.utcnow().timestamp()) > 0:
            running.alarm = asyncio.get_running_loop().call_later(wait + 0.01, self._wake, key)  # never a hair early
        elif due is not None:
            self._wake(key)

    async def _draw(self, key: EventKey) -> None:
        running = self._running[key]
        changes, event = running.changes, await self._events.get(key)
        lacking = self._venue.lacking(event)
        with await self._venue.speaking(event):
            shown = await asyncio.to_thread(event_message, event, permissions.warning(permissions.essential(lacking)))
        shown = shown.without_pictures() if "attach_files" in lacking else shown
        if shown != running.shown and "view_channel" not in lacking:
            with errors.unless_refused(f"The message of event {event.id}"):
                await self._put(event, running, shown)
        if event.over and event.announced is not None:
            await self._venue.crown(event)
            await self._database.write(storage.close, event)
            if running.changes == changes:
                self._running.pop(key).close()

    async def _put(self, event: Event, running: _Running, shown: Screen) -> None:
        channel = self._client.get_partial_messageable(event.place.channel_id)
        saved = await self._database.read(stored.message_of, event.id)
        running.message_id, running.shown = running.message_id or saved, None
        try:
            if not (running.message_id and await self._edited(channel.get_partial_message(running.message_id), shown)):
                running.message_id = (await self._sender.send(shown, channel.send, by_bot_token=True)).id
        except discord.NotFound as error:
            if error.code != errors.CHANNEL_GONE:
                raise
            with suppress(Refusal):  # it is over already
                await self._events.change(key_of(event), rounds.cancel)
            return
        if running.message_id != saved:
            await self._database.write(stored.save_message, event.id, running.message_id)
        running.shown = shown

    async def _edited(self, message: discord.PartialMessage, shown: Screen) -> bool:
        """False if the message must be posted anew."""
        try:
            await self._sender.send(shown, message.edit, editing=True, by_bot_token=True)
        except discord.HTTPException as error:
            if error.code not in (errors.MESSAGE_GONE, errors.TOO_MANY_EDITS):
                raise
            if error.code == errors.TOO_MANY_EDITS:
                with errors.unless_refused("Deleting an old message"):
                    await self._sender.web.request(message.delete)
            return False
        return True
