"""Keeping up with a server's members, with no privileged intent: the names that they have now, and who has gone."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from cachetools import LRUCache, TTLCache

from bot.connection.retrying import RetryingJob
from bot.features.caller import Caller
from bot.features.ratings import standings
from bot.i18n import Refusal
from bot.people import Person
from bot.store import people
from bot.store.database import Database
from bot.store.sql import Connection
from bot.tables import presence
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Moment

FRESH_SECONDS = 60
_MOST_ASKED = 100  # in one request
_MOST_REMEMBERED = 20_000

# Of these ids, the people who are still in a server; None if Discord does not say.
LookUp = Callable[[int, Sequence[int]], Awaitable[list[Person] | None]]


class Members:
    """Learns from each caller, and asks Discord about those who are on a board or keep a table waiting."""

    def __init__(self, look_up: LookUp, database: Database, tables: Tables) -> None:
        self._look_up = look_up
        self._database = database
        self._tables = tables
        self._known: LRUCache[tuple[int, int], Person | None] = LRUCache(_MOST_REMEMBERED)  # None for one who has gone
        self._asked: TTLCache[tuple[int, int], bool] = TTLCache(_MOST_REMEMBERED, FRESH_SECONDS)
        tables.on_open.append(self._watch)

    async def seen(self, caller: Caller) -> None:
        live, person = self._tables.at(caller.place), caller.person
        with suppress(Refusal):  # it is tried again at their next request
            if (
                live
                and live.table.scope == caller.scope
                and presence.recognise(live.table, 0, person) is not live.table
            ):
                await live.change(presence.recognise, person)
            await self._note(caller.scope, {person.id: person})

    async def check(self, guild_id: int, user_ids: Iterable[int]) -> bool:
        """Ask Discord about those whom it has not been asked about lately. Gives whether there was any news."""
        wanted = [each for each in dict.fromkeys(user_ids) if (guild_id, each) not in self._asked][:_MOST_ASKED]
        self._asked.update({(guild_id, each): True for each in wanted})
        if not wanted or (found := await self._look_up(guild_id, wanted)) is None:
            return False
        with suppress(Refusal):
            return await self._note(guild_id, dict.fromkeys(wanted) | {each.id: each for each in found})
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

    def _watch(self, live: LiveTable) -> None:
        """Discord does not say when a member is kicked, so it is asked as soon as one is slow."""
        job, checked_at = RetryingJob("Looking for a slow player"), Moment(0, 0)

        def look() -> None:
            nonlocal checked_at
            table = live.table
            if table.reminded and table.moment != checked_at:
                checked_at = table.moment
                job.run_soon(partial(self._check_table, table.scope, [p.id for p in table.people if p]))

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
