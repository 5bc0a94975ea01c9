"""What entrants and organisers do to an event."""

from bot.features.caller import Caller
from bot.features.events import entries, queries, rounds
from bot.features.events.event import Event, EventStage, Plan, Ruling
from bot.features.events.registry import Events
from bot.features.events.storage import NoSuchEvent
from bot.store.database import Database


class GameNights:
    """Each takes the id of an event in the caller's server, and gives the event as it then is."""

    def __init__(self, events: Events, database: Database) -> None:
        self._events = events
        self._database = database

    async def get(self, caller: Caller, event_id: int) -> Event:
        return await self._events.get((caller.scope, event_id))

    async def here(self, caller: Caller) -> Event:
        """The event that is open in this channel, or else the server's latest."""
        found = await self._database.read(queries.open_in, caller.parent_id or caller.place.channel_id)
        latest = await self._database.read(queries.latest, caller.scope, 1)
        if not latest:
            raise NoSuchEvent
        return await self.get(caller, found or latest[0].id)

    async def listed_beside(self, caller: Caller, event: Event, count: int) -> list[queries.ListedEvent]:
        """The server's latest events, for the standings of one that has been posted."""
        if event.stage is EventStage.DRAFT:
            raise NoSuchEvent
        return await self._database.read(queries.latest, caller.scope, count)

    async def join(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change((caller.scope, event_id), entries.join, caller.person)

    async def invite(self, caller: Caller, event_id: int, partner_id: int) -> Event:
        return await self._events.change((caller.scope, event_id), entries.invite, caller.person.id, partner_id)

    async def accept(self, caller: Caller, event_id: int, entrant: int) -> Event:
        return await self._events.change((caller.scope, event_id), entries.accept, caller.person, entrant)

    async def withdraw(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change((caller.scope, event_id), entries.withdraw, caller.person.id)

    async def create(self, caller: Caller, plan: Plan, starts_at: float, *, posted: bool = False) -> Event:
        caller.require_organiser()
        draft = Event(0, caller.place, caller.place_language, plan, starts_at)
        return await self._events.add(rounds.post(draft, caller.now) if posted else draft)

    async def post(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), rounds.post)

    async def start_now(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), rounds.start_now)

    async def remove(self, caller: Caller, event_id: int, user_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), entries.remove, user_id)

    async def rule(self, caller: Caller, event_id: int, round_number: int, table: int, ruling: Ruling | None) -> Event:
        return await self._events.change(_to_organise(caller, event_id), rounds.rule, round_number, table, ruling)

    async def cancel(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), rounds.cancel)


def _to_organise(caller: Caller, event_id: int) -> tuple[int, int]:
    caller.require_organiser()
    return caller.scope, event_id
