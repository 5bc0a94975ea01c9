"""Each unfinished event's one public message: its entries, then its standings."""

import asyncio
from contextlib import suppress

from bot.adapters.event_venue import EventVenue
from bot.delivery import Delivery, ManagedMessage
from bot.features.events import rounds
from bot.features.events.event import Event
from bot.features.events.registry import EventKey, Events
from bot.features.events.standings import outright_winners
from bot.i18n import Refusal
from bot.tables.displays import Place
from bot.ui import permissions
from bot.ui.screen import Screen
from bot.ui.screens.standings import event_message


class EventMessage(ManagedMessage):
    """Once it shows an event that is over and announced, the event is put away."""

    def __init__(self, key: EventKey, place: Place, delivery: Delivery, events: Events, venue: EventVenue) -> None:
        super().__init__(f"event {key[1]}", delivery.transport_to(place), delivery.pacing)
        self._key = key
        self._events = events
        self._venue = venue
        self._event: Event | None = None
        self._saved: int | None = None

    async def render(self) -> Screen | None:
        if self._event is None:
            self._saved = await self._events.message_of(self._key)
            self.take_over(self._saved)
        event = self._event = await self._events.get(self._key)
        lacking = self._venue.lacking(event)
        self.transport.learn(lacking & {"view_channel", "send_messages", "attach_files"})
        if "view_channel" in lacking:
            return None
        with await self._venue.speaking(event):
            return await asyncio.to_thread(event_message, event, permissions.warning(permissions.essential(lacking)))

    async def drawn(self) -> None:
        if self.message_id and self.message_id != self._saved:
            await self._events.save_message(self._key, self.message_id)
            self._saved = self.message_id
        if self._event and self._event.over and self._event.announced == outright_winners(self._event):
            await self._events.put_away(self._event)

    async def channel_gone(self) -> None:
        with suppress(Refusal):  # it is over already
            await self._events.change(self._key, rounds.cancel)


class EventMessages:
    """Redraws an event's message whenever the event has changed."""

    def __init__(self, delivery: Delivery, events: Events, venue: EventVenue) -> None:
        self._delivery = delivery
        self._events = events
        self._venue = venue
        self._messages: dict[EventKey, EventMessage] = {}
        events.on_change.append(self._refresh)
        events.on_put_away.append(self._drop)

    def _refresh(self, key: EventKey) -> None:
        if key not in self._messages:
            self._messages[key] = EventMessage(
                key, self._events.running[key], self._delivery, self._events, self._venue
            )
            self._delivery.others.add(self._messages[key])
        self._messages[key].refresh()

    def _drop(self, key: EventKey) -> None:
        if message := self._messages.pop(key, None):
            self._delivery.others.discard(message)
            message.close()
