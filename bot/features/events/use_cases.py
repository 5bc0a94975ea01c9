"""What entrants and organisers do to an event."""

from bot.features.caller import Caller
from bot.features.events import entries, planning, queries, rounds
from bot.features.events.event import CalledOff, Event, EventStage, Plan, Ruling
from bot.features.events.registry import Events
from bot.features.events.storage import NoSuchEvent
from bot.features.moderation import log
from bot.features.moderation.log import Action, AtEvent, Entry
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

    async def last_played(self, caller: Caller) -> Event:
        """This channel's, or else the server's. The next night may have been posted since."""
        found = await self._database.read(
            queries.last_played, caller.scope, caller.parent_id or caller.place.channel_id
        )
        return await self.get(caller, found or 0)

    async def weekly(self, caller: Caller) -> list[Event]:
        """The next night of each of the server's series."""
        found = [await self._events.get(key) for key in list(self._events.running) if key[0] == caller.scope]
        return [each for each in found if each.repeats and not each.over]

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

    async def create(self, caller: Caller, plan: Plan, *, weekly: bool) -> Event:
        """A draft, whose start is still to be read."""
        caller.require_organiser()
        draft = Event(0, caller.place, caller.place_language, plan, 0)
        return await self._events.add(planning.repeat(draft, caller.now, caller.config.zone if weekly else None))

    async def again(self, caller: Caller, event_id: int) -> Event:
        """A draft of the same event, at the same time of the week."""
        last = await self._events.get(_to_organise(caller, event_id))
        starts_at = planning.same_time_again(last, caller.now, caller.config.zone)
        draft = Event(0, caller.place, last.language, last.plan, starts_at, weekly=last.weekly)
        return await self._events.add(draft)

    async def move(self, caller: Caller, event_id: int, starts_at: float) -> Event:
        return await self._events.change(_to_organise(caller, event_id), planning.move, starts_at)

    async def resize(self, caller: Caller, event_id: int, rounds: int | None = None, deals: int | None = None) -> Event:
        return await self._events.change(_to_organise(caller, event_id), planning.resize, rounds, deals)

    async def rename(self, caller: Caller, event_id: int, name: str) -> Event:
        return await self._events.change(_to_organise(caller, event_id), planning.rename, name)

    async def repeat(self, caller: Caller, event_id: int, *, weekly: bool) -> Event:
        zone = caller.config.zone if weekly else None
        return await self._events.change(_to_organise(caller, event_id), planning.repeat, zone)

    async def post(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), planning.post, caller.config.zone)

    async def start_now(self, caller: Caller, event_id: int) -> Event:
        return await self._events.change(_to_organise(caller, event_id), rounds.start_now)

    async def remove(self, caller: Caller, event_id: int, user_id: int) -> Event:
        event = await self._events.change(await self._to_judge(caller, event_id), entries.remove, user_id)
        return await self._logged(caller, Action.REMOVE, event, user_id)

    async def rule(self, caller: Caller, event_id: int, round_number: int, table: int, ruling: Ruling | None) -> Event:
        key = await self._to_judge(caller, event_id)
        event = await self._events.change(key, rounds.rule, round_number, table, ruling)
        return await self._logged(caller, Action.RULE, event, at=AtEvent(event.plan.name, round_number, table, ruling))

    async def cancel(self, caller: Caller, event_id: int, *, skip: bool = False) -> Event:
        """With `skip`, a weekly event goes on next week. Until it has begun, even an entrant may cancel it."""
        begun = (await self.get(caller, event_id)).rounds
        key = await self._to_judge(caller, event_id) if begun else _to_organise(caller, event_id)
        event = await self._events.change(key, rounds.cancel, CalledOff.SKIPPED if skip else None)
        return await self._logged(caller, Action.CANCEL, event)

    async def _to_judge(self, caller: Caller, event_id: int) -> tuple[int, int]:
        key = _to_organise(caller, event_id)
        entries.require_impartial(await self._events.get(key), caller.person.id)
        return key

    async def _logged(
        self, caller: Caller, action: Action, event: Event, user_id: int | None = None, at: AtEvent | None = None
    ) -> Event:
        entry = Entry(action, caller.person.id, user_id, None, "", caller.now, at or AtEvent(event.plan.name))
        await self._database.write(log.record, caller.scope, entry)
        return event


def _to_organise(caller: Caller, event_id: int) -> tuple[int, int]:
    caller.require_organiser()
    return caller.scope, event_id
