"""What a player does in the pool, and what they may know of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.features.caller import Caller
from bot.features.pool import calls, queue, strangers, terms
from bot.features.pool.matchmaker import Matchmaker
from bot.features.pool.queue import PoolEntry
from bot.i18n import N_, Refusal
from bot.people import Person, Preferences
from bot.store.choices import Choices
from bot.store.database import Database
from bot.tables.displays import STRANGERS, Display
from bot.tables.registry import Tables
from bot.tables.spec import Options
from bot.tables.values import Stage
from bot.tables.view import TableView, view_of_table


class FoundTable(NamedTuple):
    """A table that is gathering, as one of its people sees it."""

    options: Options
    people: int
    ready: int
    is_ready: bool
    with_strangers: bool
    closes_at: float


class Waiting(NamedTuple):
    """The pool as one who is in it sees it."""

    entry: PoolEntry
    preset: str | None  # of the one who has waited longer, for two friends
    people: int  # whom they could meet, with themselves
    longest_since: float
    partner: Person | None
    may_have_computers: bool
    found: FoundTable | None


class Looking(NamedTuple):
    """Who in one server wants players."""

    people: list[Person]
    lobbies: list[tuple[TableView, Display]]
    at: float


class Pool:
    """A player waits in one place: entering from another moves their entry there, and keeps their turn."""

    def __init__(
        self, matchmaker: Matchmaker, database: Database, choices: Choices, tables: Tables, now: Callable[[], float]
    ) -> None:
        self._matchmaker = matchmaker
        self._database = database
        self._choices = choices
        self._tables = tables
        self._now = now

    def waiting(self, user_id: int) -> Waiting | None:
        entries, parties = self._matchmaker.entries, self._matchmaker.parties
        if (entry := entries.get(user_id)) is None:
            return None
        own, found = parties.get(user_id), None
        roams = own is not None and own.meets_strangers
        near = [
            each for each in parties.values() if each.scope == entry.place.scope or (roams and each.meets_strangers)
        ]
        if gathering := self._matchmaker.gathering_of(user_id):
            people, ready, seating = gathering.people, gathering.ready & gathering.people, gathering.seating
            options = terms.options_for(seating)
            found = FoundTable(
                options, len(people), len(ready), user_id in ready, seating.scope == STRANGERS, gathering.closes_at
            )
        return Waiting(
            entry,
            preset=(own or entry).preset,
            people=len(near) + (own is None),
            longest_since=min([entry.since, *(each.since for each in near)]),
            partner=entries[entry.partner_id].person if own and entry.partner_id else None,
            may_have_computers=own is not None and self._now() >= entry.since + terms.OFFER_SECONDS,
            found=found,
        )

    def table_of(self, user_id: int, *, even_alone: bool = False) -> int | None:
        """The latest match from the pool that they are playing with other people."""
        theirs = (live.table for live in reversed(self._tables.of(user_id)))
        return next((table.id for table in theirs if table.from_pool and (even_alone or not table.is_solo)), None)

    async def could_meet_strangers(self, entry: PoolEntry) -> bool:
        """Whether only their own consent is wanting."""
        return await self._matchmaker.allows_strangers(entry) and not await self._matchmaker.has_agreed(entry)

    def looking(self, caller: Caller) -> Looking:
        entries = self._matchmaker.entries
        people = [
            entries[user_id].person for user_id, each in self._matchmaker.parties.items() if each.scope == caller.scope
        ]
        lobbies = [
            (view_of_table(live.table, caller.person.id), display)
            for live in self._tables
            if live.table.scope == caller.scope and live.table.stage is Stage.LOBBY
            if None in live.table.people and not live.table.options.invited_only
            if live.table.seat_of(caller.person.id) is None
            for display in live.displays.values()
            if display.place.scope == caller.scope and caller.sees(display.place.channel_id)
        ]
        return Looking([each for each in people if each.id != caller.person.id], lobbies, caller.now)

    async def enter(self, caller: Caller, *, partner_id: int | None = None) -> None:
        """Look for a game. With a friend's id, wait for them first."""
        async with self._matchmaker.changing():
            if self.table_of(caller.person.id) is None:
                await self._database.read(strangers.require_welcome, caller.person.id, caller.now)
                await self._write_entry(caller, partner_id or self._partner_of(caller))

    async def keep_looking(self, caller: Caller, *, alone: bool) -> None:
        """Renew the caller's place, if they have one. It declines any computers that they are being offered."""
        user_id = caller.person.id
        async with self._matchmaker.changing():
            if (gathering := self._matchmaker.gathering_of(user_id)) and gathering.with_computers:
                self._matchmaker.leave_out({user_id} - gathering.ready)
            if waiting := self.waiting(user_id):
                await self._write_entry(caller, None if alone and not waiting.partner else self._partner_of(caller))

    async def accept(self, caller: Caller, inviter_id: int) -> None:
        """Join a friend as their partner, under the rules that they chose."""
        inviter = self._matchmaker.entries.get(inviter_id)
        if inviter is None or inviter.partner_id != caller.person.id or inviter.place.scope != caller.scope:
            raise Refusal(N_("That invitation is for someone else, or has lapsed."))
        await self.enter(caller, partner_id=inviter_id)

    async def cancel(self, caller: Caller) -> None:
        async with self._matchmaker.changing():
            await self._database.write(queue.leave, [caller.person.id])

    async def confirm(self, caller: Caller) -> None:
        async with self._matchmaker.changing():
            if gathering := self._matchmaker.gathering_of(caller.person.id):
                gathering.ready.add(caller.person.id)

    async def start_with_computers(self, caller: Caller) -> None:
        async with self._matchmaker.changing():
            if (waiting := self.waiting(caller.person.id)) and waiting.may_have_computers:
                self._matchmaker.gather_with_computers(caller.person.id)

    async def to_call(self, caller: Caller) -> list[int]:
        """Those in the caller's server to tell that they are looking; nobody, if a table is gathering."""
        waiting = self.waiting(caller.person.id)
        if waiting is None or waiting.found or not caller.place.guild_id:
            return []
        playing = {
            person.id for live in self._tables for person in live.table.people if person and not live.table.is_solo
        }
        return await self._database.write(
            calls.call, caller.scope, playing | self._matchmaker.entries.keys(), caller.now
        )

    async def prefer(self, caller: Caller, change: Callable[[Preferences], Preferences]) -> Preferences:
        def changed(old: Preferences) -> Preferences:
            new = change(old)
            return replace(new, alias=new.alias or strangers.new_alias())

        async with self._matchmaker.changing():
            chosen = await self._choices.preferences.change(caller.person.id, changed)
            if entry := self._matchmaker.entries.get(caller.person.id):
                await self._database.write(queue.enter, entry._replace(preset=_preset_of(chosen), tapped_at=caller.now))
            await self._database.write(strangers.rename, strangers.disguised(caller.person, chosen))
            if chosen.calls:  # a server calls only those whom it knows
                await self._database.write(calls.enlist, caller.scope, caller.person)
        return chosen

    async def met_at(self, caller: Caller, table_id: int) -> dict[int, Person]:
        """By seat, those whom the caller can block."""
        return await self._database.read(queue.others_at, table_id, caller.person.id)

    async def block(self, caller: Caller, table_id: int, seat: int) -> Person:
        if (person := (await self.met_at(caller, table_id)).get(seat)) is None:
            raise Refusal(N_("That member is not at this table."))
        async with self._matchmaker.changing():
            await self._database.write(strangers.block, caller.person.id, person.id)
            self._matchmaker.leave_out([caller.person.id])
        return person

    async def count_blocked(self, caller: Caller) -> int:
        return await self._database.read(strangers.count_blocked, caller.person.id)

    async def unblock_all(self, caller: Caller) -> None:
        async with self._matchmaker.changing():
            await self._database.write(strangers.unblock_all, caller.person.id)

    def _partner_of(self, caller: Caller) -> int | None:
        old = self._matchmaker.entries.get(caller.person.id)
        return old.partner_id if old and old.place.scope == caller.scope else None

    async def _write_entry(self, caller: Caller, partner_id: int | None) -> None:
        old = self._matchmaker.entries.get(caller.person.id)
        preset, since = (
            _preset_of(await self._choices.preferences.get(caller.person.id)),
            old.since if old else caller.now,
        )
        entry = PoolEntry(
            caller.person, caller.place, caller.in_own_dm, caller.language, preset, partner_id, since, caller.now
        )
        await self._database.write(queue.enter, entry)


def _preset_of(chosen: Preferences) -> str | None:
    return None if chosen.pool_preset == terms.ANY else chosen.pool_preset
