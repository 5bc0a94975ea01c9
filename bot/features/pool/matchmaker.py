"""Turning those who wait into tables: matching them, having them confirm, and starting their match."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot.connection.retrying import TimedJob
from bot.features.pool import matching, queue, strangers, terms
from bot.features.pool.matching import Seating, SeekingParty
from bot.features.pool.queue import NoLongerWaiting, PoolEntry
from bot.i18n import Refusal
from bot.store.choices import Choices
from bot.store.database import Database
from bot.tables.displays import STRANGERS
from bot.tables.registry import Tables
from bot.tables.spec import TableSpec

_RETRY_SECONDS = 15  # while there is no room for a table


@dataclass(slots=True)
class Gathering:
    """A table that waits for its people to confirm. It is not stored: after a restart they are matched afresh."""

    seating: Seating
    closes_at: float
    with_computers: bool
    ready: set[int] = field(default_factory=set)

    @property
    def people(self) -> set[int]:
        return {each.user_id for each in self.seating.seats if each}


class Matchmaker:
    """One change of the pool at a time, each followed by a round of matching. So nobody is seated twice."""

    def __init__(self, database: Database, choices: Choices, tables: Tables, now: Callable[[], float]) -> None:
        self.entries: dict[int, PoolEntry] = {}  # as of the last round
        self.parties: dict[int, SeekingParty] = {}  # by each of their people; one who waits for a friend has none
        self.on_change: list[Callable[[], None]] = []
        self.on_start: list[Callable[[int, Collection[int]], None]] = []  # with the table's id and its people's
        self._gatherings: list[Gathering] = []
        self._database = database
        self._choices = choices
        self._tables = tables
        self._now = now
        self._lock = asyncio.Lock()
        self._timer = TimedJob("Matching the pool", self._on_time, now)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        async with self._lock:
            yield
            try:
                self._timer.wake_at(await self._round())
            except Refusal:  # the change stands, and the timer goes on trying
                self._timer.wake()

    async def resume(self) -> None:
        """Find those who were waiting before a restart."""
        self._timer.wake_at(await self._on_time())

    def wake(self) -> None:
        """Something else has changed who waits."""
        self._timer.wake()

    def close(self) -> None:
        self._timer.close()

    def gathering_of(self, user_id: int) -> Gathering | None:
        return next((each for each in self._gatherings if user_id in each.people), None)

    def gather_with_computers(self, user_id: int) -> None:
        """Whoever else fits is asked too, since they may rather wait."""
        if user_id in self.parties and self.gathering_of(user_id) is None:
            own = self.parties[user_id]
            seating = matching.fullest_table(own, (each for each in self._free() if each != own))
            self._gatherings.append(Gathering(seating, self._now() + terms.CONFIRM_SECONDS, True, {user_id}))

    def leave_out(self, user_ids: Collection[int]) -> None:
        """A gathering of four breaks up. One with computers goes on without them, if anybody in it is ready."""
        for each in [each for each in self._gatherings if not each.people.isdisjoint(user_ids)]:
            rest = [
                party for party in each.seating.parties if not any(one.user_id in user_ids for one in party.seekers)
            ]
            if each.with_computers and any(one.user_id in each.ready for party in rest for one in party.seekers):
                each.seating = matching.seat(rest)._replace(preset=each.seating.preset)
            else:
                self._gatherings.remove(each)

    async def allows_strangers(self, entry: PoolEntry) -> bool:
        return entry.own_dm or (await self._choices.configs.get(entry.place.scope)).strangers

    async def has_agreed(self, entry: PoolEntry) -> bool:
        return (await self._choices.preferences.get(entry.person.id)).strangers

    async def _on_time(self) -> float | None:
        async with self._lock:
            return await self._round()

    async def _round(self) -> float | None:
        """Gives the time at which the next is due."""
        now = self._now()
        await self._read(now)
        for seating in matching.full_tables(self._free()):
            gathering = Gathering(seating, now + terms.CONFIRM_SECONDS, with_computers=False)
            gathering.ready = {
                each for each in gathering.people if now - self.entries[each].tapped_at <= terms.MOMENT_SECONDS
            }
            self._gatherings.append(gathering)
        for gathering in [each for each in self._gatherings if each.people <= each.ready]:
            with suppress(Refusal, NoLongerWaiting):
                await self._start(gathering)
        for listener in self.on_change:
            listener()
        times = [now + _RETRY_SECONDS if each.people <= each.ready else each.closes_at for each in self._gatherings]
        for entry in self.entries.values():
            times += [entry.since + terms.OFFER_SECONDS, entry.tapped_at + terms.PLACE_SECONDS]
        return min((each for each in times if each > now), default=None)

    async def _read(self, now: float) -> None:
        """Drop those who have lapsed or failed to confirm, and bring the parties up to date."""
        away = {user_id for each in self._gatherings if each.closes_at <= now for user_id in each.people - each.ready}
        entries = await self._database.read(queue.waiting)
        away |= {user_id for user_id, each in entries.items() if each.tapped_at + terms.PLACE_SECONDS <= now}
        if away:
            await self._database.write(queue.leave, away)
            entries = await self._database.read(queue.waiting)
        seekers = await self._database.read(queue.seekers, entries.values()) if entries else {}
        parties: dict[int, SeekingParty] = {}
        for user_id, entry in entries.items():
            friend = entries.get(entry.partner_id or 0)
            together = (
                [entry]
                if entry.partner_id is None
                else [entry, friend]
                if friend and friend.partner_id == user_id
                else []
            )
            if together and user_id not in parties:
                may_roam = all([await self.allows_strangers(each) and await self.has_agreed(each) for each in together])
                people = tuple(seekers[each.person.id] for each in together)
                party = SeekingParty(people, entry.since, entry.place.scope, entry.preset, may_roam)
                parties.update(dict.fromkeys((each.user_id for each in people), party))
        gathered = {
            one.user_id: party for each in self._gatherings for party in each.seating.parties for one in party.seekers
        }
        self.leave_out({user_id for user_id, party in gathered.items() if _has_changed(party, parties.get(user_id))})
        self.entries, self.parties = entries, parties

    def _free(self) -> set[SeekingParty]:
        gathered = {user_id for each in self._gatherings for user_id in each.people}
        return {party for user_id, party in self.parties.items() if user_id not in gathered}

    async def _start(self, gathering: Gathering) -> None:
        seating, preferences = gathering.seating, self._choices.preferences
        entries = [each and self.entries[each.user_id] for each in seating.seats]
        first, people = next(filter(None, entries)), [each and each.person for each in entries]
        home = first.place
        if seating.scope == STRANGERS:  # its channel would tell the others where one of them is
            home = home._replace(channel_id=0)
            people = [each and strangers.disguised(each, await preferences.get(each.id)) for each in people]
        options, salt = terms.options_for(seating), round(1000 * max(each.tapped_at for each in entries if each))
        spec = TableSpec(home, seating.scope, first.language, 0, tuple(people), options, tap=salt, from_pool=True)
        live = await self._tables.open(spec, None)
        self._gatherings.remove(gathering)
        for user_id in gathering.people:
            del self.entries[user_id], self.parties[user_id]
        for listener in self.on_start:
            listener(live.table.id, gathering.people)


def _has_changed(then: SeekingParty, now: SeekingParty | None) -> bool:
    """Whether a gathered party has gone, or no longer asks for what it was matched on."""

    def wishes(party: SeekingParty) -> object:
        return {each.user_id for each in party.seekers}, party.scope, party.preset, party.meets_strangers

    return now is None or wishes(now) != wishes(then)
