"""Keeping up with a server's members, with no privileged intent: the names that they have now, and who has gone."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache, TTLCache

from bot.connection.retrying import RetryingJob
from bot.i18n import Refusal
from bot.store import people, standings
from bot.store.database import Database
from bot.store.people import Person
from bot.store.sql import Connection
from bot.store.tables import Messages
from bot.tables import presence
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Moment
from bot.ui.request import Request

FRESH_SECONDS = 60
PATIENCE_SECONDS = 1.0  # a board is shown with the names that we have, sooner than late
_MOST_ASKED = 100  # in one request
_MOST_REMEMBERED = 20_000


class Members:
    """Learns from each request, and asks Discord about those who are on a board or keep a table waiting."""

    def __init__(self, client: discord.Client, database: Database, tables: Tables) -> None:
        self._client = client
        self._database = database
        self._tables = tables
        self._known: LRUCache[tuple[int, int], Person | None] = LRUCache(_MOST_REMEMBERED)  # None for one who has gone
        self._asked: TTLCache[tuple[int, int], bool] = TTLCache(_MOST_REMEMBERED, FRESH_SECONDS)
        tables.on_open.append(self._watch)

    async def seen(self, request: Request) -> None:
        live, person = self._tables.at(request.place), request.person
        may_close = request.may("manage_threads" if request.channel.parent_id else "manage_channels")
        with suppress(Refusal):  # it is tried again at their next request
            if live and presence.recognise(live.table, 0, person, may_close).seats != live.table.seats:
                await live.change(presence.recognise, person, may_close)
            await self._note(request.scope, {person.id: person})

    async def check(self, guild_id: int, user_ids: Iterable[int]) -> bool:
        """Ask Discord about those whom it has not been asked about lately. Gives whether there was any news."""
        guild = self._client.get_guild(guild_id)
        wanted = [each for each in dict.fromkeys(user_ids) if (guild_id, each) not in self._asked][:_MOST_ASKED]
        if guild is None or guild.unavailable or not wanted:
            return False
        self._asked.update({(guild_id, each): True for each in wanted})
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                found = await guild.query_members(user_ids=wanted, limit=_MOST_ASKED, cache=False)
            present = {each.id: Person(each.id, each.display_name, each.name) for each in found}
            return await self._note(guild_id, {each: present.get(each) for each in wanted})
        except (OSError, RuntimeError, discord.DiscordException, Refusal):
            return False

    async def gone(self, guild_id: int, user_id: int) -> None:
        with suppress(Refusal):
            await self._note(guild_id, {user_id: None})

    async def _note(self, scope: int, members: dict[int, Person | None]) -> bool:
        fresh = {key: each for key, each in members.items() if each is None or self._known.get((scope, key)) != each}
        news = fresh and await self._database.read(_news, scope, fresh)
        if news:
            await self._database.write(_store, scope, news)
            for live in self._tables:
                if live.table.scope == scope:
                    await _tell(live, news)
        self._known.update({(scope, key): each for key, each in fresh.items()})
        return bool(news)

    def _watch(self, live: LiveTable, _messages: Messages) -> None:
        """Discord does not say when a member is kicked, so it is asked as soon as one is slow."""
        job, checked_at = RetryingJob("Looking for a slow player"), Moment(0, 0)

        def look() -> None:
            nonlocal checked_at
            table = live.table
            if table.reminded and table.moment != checked_at:
                checked_at = table.moment
                job.run_soon(partial(self._check_table, table.place.guild_id, [p.id for p in table.people if p]))

        live.watchers.append(look)

    async def _check_table(self, guild_id: int, user_ids: list[int]) -> None:
        await self.check(guild_id, user_ids)


def _news(db: Connection, scope: int, members: dict[int, Person | None]) -> dict[int, Person | None]:
    """Those of whom something else is stored. Nothing is stored of one who has never played."""
    departed = standings.unlisted(db, scope, "departed")
    stored = ((people.find(db, scope, user_id), now) for user_id, now in members.items())
    return {old.id: now for old, now in stored if old and (None if old.id in departed else old) != now}


def _store(db: Connection, scope: int, news: dict[int, Person | None]) -> None:
    for user_id, person in news.items():
        if people.find(db, scope, user_id):  # unless they have just been erased
            people.remember(db, scope, [person] if person else [])
            standings.unlist(db, scope, user_id, "departed", person is None)


async def _tell(live: LiveTable, news: dict[int, Person | None]) -> None:
    for user_id, person in news.items():
        if presence.names(live.table, user_id):
            with suppress(Refusal):
                await (live.change(presence.recognise, person) if person else live.change(presence.leave, user_id))
