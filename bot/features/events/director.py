"""All that an event does by itself. Each step is decided from what is stored, so any of them can be run again."""

import asyncio
import hmac
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Protocol

from bot.features.events import entries, event_tables, queries, rounds, standings
from bot.features.events.event import CalledOff, EntryStatus, Event, EventStage, EventTable
from bot.features.events.event_tables import Opened
from bot.features.events.registry import EventKey, Events, key_of
from bot.i18n import Refusal
from bot.people import Person
from bot.store.database import Database
from bot.tables import ending, play, presence
from bot.tables.displays import Display
from bot.tables.live import LiveTable, TableOver
from bot.tables.registry import PlaceTaken, Tables
from bot.tables.spec import Fixture, TableSpec
from bot.tables.timekeeper import LostSeconds
from bot.tables.values import Ending, Sleep

BREAK = 25  # between two rounds, in multiples of PACE_SECONDS
RETRY_SECONDS = 60  # for a table that could not be opened
CHECK_SECONDS = 60  # between two looks for lost time, which is stored as it is found, so that a restart keeps it
LEAST_LEFT = 30  # seconds, after an outage
LONGEST_WAIT = 24 * 60 * 60  # for that; then the event is cancelled


class Venue(Protocol):
    """Where events take place. Tables are given by their numbers in the present round."""

    async def remind(self, event: Event) -> None: ...

    async def unable_to_play(self, event: Event) -> set[int]:
        """The entrants, by user id, who have left the server, are timed out or cannot see the channel."""

    async def open_thread(self, event: Event, number: int) -> int | None:
        """None if that is not allowed just now."""

    async def call_players(self, event: Event, number: int, people: Sequence[Person]) -> None: ...

    async def announce(self, event: Event) -> None: ...

    async def champion_role(self, event: Event) -> int | None:
        """None unless the server has chosen one that can be given."""

    async def set_role(self, event: Event, user_id: int, role_id: int, *, holds: bool) -> bool:
        """False if that was refused."""


class Director:
    """Runs events, so that their organisers need not."""

    def __init__(
        self,
        events: Events,
        tables: Tables,
        database: Database,
        venue: Venue,
        pace_seconds: float,
        now: Callable[[], float],
        lost: LostSeconds,
    ) -> None:
        self._venue = venue
        self._events = events
        self._tables = tables
        self._database = database
        self._pace_seconds = pace_seconds
        self._now = now
        self._lost = lost
        self._counted_to: dict[int, float] = {}  # by table: the monotonic time up to which outages were given back

    async def advance(self, key: EventKey) -> float | None:
        """Do what is due, and give the time at which more will be. Call it again after any change or table's end."""
        event = await self._events.get(key)
        if event.over:
            await self._wind_up(event)
            return None
        if event.in_round:
            return await self._run_round(event)
        due = event.next_round_at or event.starts_at
        if self._now() >= due:
            return await self._seat_round(event)
        if event.remind_at is not None and self._now() >= event.remind_at:
            # Noted first, since a missed reminder is better than two.
            await self._venue.remind(await self._events.change(key, lambda old, _now: replace(old, remind_at=None)))
            return due
        return event.remind_at or due

    async def _seat_round(self, event: Event) -> float | None:
        able = entries.without(event, await self._venue.unable_to_play(event))
        seated = await asyncio.to_thread(rounds.next_round, able, self._now(), Random(secrets.randbits(64)))
        stored = await self._events.change(key_of(event), lambda present, _now: seated if present == event else present)
        return None if stored == seated else self._now()  # someone came or went meanwhile

    async def _run_round(self, event: Event) -> float | None:
        opened = await self._opened(event)
        for number, live in self._live(opened).items():
            table = event.rounds[-1][number - 1]
            with suppress(TableOver):
                if table.ruling:
                    await live.change(ending.end, Ending.MODERATOR)
                await self._unseat_removed(event, table, live)
                opened[number] = await self._keep_time(live, opened[number])
        for each in opened.values():
            if each.report:
                self._counted_to.pop(each.table_id, None)
        pause = BREAK * self._pace_seconds * event.plan.options.pace
        event = await self._events.change(key_of(event), rounds.collect, opened, pause)
        if not event.in_round:
            return None
        due = [min(each.closes_at, self._now() + CHECK_SECONDS) for each in opened.values() if each.report is None]
        waiting = [n for n, table in enumerate(event.rounds[-1], 1) if n not in opened and not table.settled]
        if waiting and await self._open_table(event, waiting[0]):
            return self._now()  # one at a time, so that a cancellation or a result never waits for 32
        if waiting and self._now() > event.round_began_at + LONGEST_WAIT:
            await self._events.change(key_of(event), rounds.cancel, CalledOff.MISSED)
        return min([*due, self._now() + RETRY_SECONDS] if waiting else due, default=None)

    async def _keep_time(self, live: LiveTable, opened: Opened) -> Opened:
        """Give a table back any time in which its players could not act. Failing that, end it at its limit."""
        since, late = self._counted_to.setdefault(opened.table_id, time.monotonic()), self._now() - opened.closes_at
        if late < 0 and time.monotonic() - since < CHECK_SECONDS:
            return opened
        lost = await self._lost(live.table, since)
        if lost and not isinstance(lost, Sleep):
            seconds = max(lost, late + LEAST_LEFT)
            await self._database.write(event_tables.extend, opened.table_id, seconds)
            opened = opened._replace(closes_at=opened.closes_at + seconds)
        else:
            while late >= 0:  # until `TableOver`
                await live.change(play.out_of_time)
        self._counted_to[opened.table_id] = time.monotonic()
        return opened

    async def _open_table(self, event: Event, number: int) -> bool:
        """False if it must wait, for room under the limit of tables or for a permission."""
        table, scope = event.rounds[-1][number - 1], event.place.guild_id
        try:
            self._tables.require_space(scope)
            thread = table.thread or await self._venue.open_thread(event, number)
            if thread is None:
                return False
            event = await self._note(event, number, lambda old: old._replace(thread=thread))
            if not table.called:
                await self._venue.call_players(event, number, [each for each in _people(event, table) if each])
            event = await self._note(event, number, lambda old: old._replace(called=True))
            place, people = event.place._replace(channel_id=thread), _people(event, table)
            fixture = _fixture(event, number, await self._database.read(queries.secret_of, event.id))
            spec = TableSpec(place, scope, event.language, 0, people, event.plan.options, fixture=fixture)
            await self._tables.open(spec, Display(place))
        except PlaceTaken:  # somebody has opened a table of their own there
            await self._note(event, number, lambda old: old._replace(thread=None, called=False))
        except Refusal:
            return False
        return True

    async def _wind_up(self, event: Event) -> None:
        if event.stage is EventStage.CANCELLED:
            for live in self._live(await self._opened(event)).values():
                with suppress(TableOver):
                    await live.change(ending.end, Ending.MODERATOR)
            await self._database.write(event_tables.unseal, event.id)
        winners = standings.outright_winners(event)
        if winners != event.announced:  # a ruling after the end can change them
            await self._crown(event, winners)
            await self._venue.announce(event)
            await self._events.note_announced(key_of(event), winners)

    async def _crown(self, event: Event, winners: Sequence[int]) -> None:
        """Move the champion's role to the winners, if this is the server's latest event to finish."""
        guild_id, role_id = event.place.guild_id, await self._venue.champion_role(event)
        if not (role_id and winners) or await self._database.read(queries.last_finished, guild_id) != event.id:
            return
        wanted = {(event.people[number].id, role_id) for number in winners if number in event.people}
        for user_id, role in sorted((await self._database.read(queries.champions, guild_id)) | wanted):
            holds = (user_id, role) in wanted
            if await self._venue.set_role(event, user_id, role, holds=holds):
                await self._database.write(queries.note_champion, guild_id, user_id, role, holds)

    async def _unseat_removed(self, event: Event, table: EventTable, live: LiveTable) -> None:
        for number, person in zip(table.seats, live.table.people, strict=True):
            if person and number is not None and event.entrants[number].status is EntryStatus.REMOVED:
                await live.change(presence.remove, person.id)

    async def _note(self, event: Event, number: int, how: Callable[[EventTable], EventTable]) -> Event:
        def noted(old: Event, _now: float) -> Event:
            return old.with_table(len(old.rounds), number, how(old.rounds[-1][number - 1]))

        return await self._events.change(key_of(event), noted)

    async def _opened(self, event: Event) -> dict[int, Opened]:
        return await self._database.read(event_tables.of_round, event.id, len(event.rounds))

    def _live(self, opened: dict[int, Opened]) -> dict[int, LiveTable]:
        running = {live.table.id: live for live in self._tables}
        return {number: running[each.table_id] for number, each in opened.items() if each.table_id in running}


def _people(event: Event, table: EventTable) -> tuple[Person | None, ...]:
    active = event.active
    return tuple(event.people[number] if number is not None and number in active else None for number in table.seats)


def _fixture(event: Event, number: int, secret: str) -> Fixture:
    plan, round_number = event.plan, len(event.rounds)
    deals = range(plan.deals if plan.duplicate else 0)
    seeds = tuple(hmac.new(secret.encode(), str(deal).encode(), "sha256").hexdigest() for deal in deals)
    return Fixture(
        event.id,
        event.place.channel_id,
        round_number,
        number,
        round_number % 4,
        plan.round_seconds,
        plan.duplicate,
        seeds,
        dealt_again=event.restored_round == round_number,
    )
