"""Looking back at matches and deals, and finding the deal that a seal was for."""

import re
from collections.abc import Callable

from bot.engine.shuffle import commitment_to
from bot.features.caller import Caller
from bot.features.history import matches, past
from bot.features.history.matches import PastMatch
from bot.features.history.past import DealKey, PastDeal
from bot.i18n import N_, Refusal
from bot.store.database import Database
from bot.store.deals import EndedDeal
from bot.store.sql import Connection
from bot.tables.registry import Tables
from bot.tables.spec import Options
from bot.tables.storage import past_options

_SEAL = re.compile(r"\b[0-9a-f]{64}\b", re.ASCII)


class History:
    """A match is open to the server that it counted in, and to its own players anywhere."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def matches(self, caller: Caller, user_id: int | None, skip: int, count: int) -> list[PastMatch]:
        """One player's, or with None everyone's. Only the caller's own include those among strangers."""
        own = user_id == caller.person.id
        return await self._database.read_long(matches.matches, caller.scope, user_id, skip, count, with_strangers=own)

    async def match(
        self, caller: Caller, table_id: int, numbers: Callable[[PastMatch], range]
    ) -> tuple[PastMatch | None, list[EndedDeal]]:
        """A match, if any deal of it has ended, and the deals of it that `numbers` picks."""

        def read(db: Connection) -> tuple[PastMatch | None, list[EndedDeal]]:
            scope = past.scope_of(db, caller, table_id)
            match = matches.match(db, scope, table_id)
            return match, matches.among(db, scope, table_id, numbers(match)) if match else []

        return await self._database.read(read)

    async def to_share(self, caller: Caller, table_id: int) -> tuple[PastMatch, Options]:
        """A match that the caller played to its end."""

        def read(db: Connection) -> tuple[PastMatch | None, Options | None]:
            scope = past.scope_of(db, caller, table_id)
            return matches.match(db, scope, table_id), past_options(db, scope, table_id)

        match, options = await self._database.read(read)
        if match is None or options is None or match.winners is None:
            raise Refusal(N_("That match has no result to share."))
        if all(each is None or each.id != caller.person.id for each in match.last.people):
            raise Refusal(N_("Only its players can share a match."))
        return match, options

    async def deal(self, caller: Caller, key: DealKey) -> PastDeal:
        return await self._database.read(
            lambda db: past.open_deal(db, past.scope_of(db, caller, key[0]), key, caller.now)
        )

    async def deals_played(self, caller: Caller, table_id: int) -> tuple[list[PastDeal], bool]:
        """The caller's last deals at a table, and whether they had earlier ones."""
        scope = await self._database.read(past.scope_of, caller, table_id)
        return await self._database.read_long(past.played_by, scope, table_id, caller.person.id)

    async def recent_deals(self, caller: Caller, table_id: int) -> list[PastDeal]:
        """The caller's last deals at this table and those before it."""
        scope = await self._database.read(past.scope_of, caller, table_id)
        return await self._database.read_long(past.recent, scope, table_id, caller.person.id)

    async def deal_to_verify(
        self, caller: Caller, number: int | None, pasted: str | None
    ) -> tuple[PastDeal, str | None]:
        """The deal that has a seal, or else the one of that number in this channel's latest match; and the seal."""
        seal = None if pasted is None else _seal_in(pasted)
        key = await self._sealed_with(caller, seal) if seal else None
        if seal and key is None and number is None:
            raise Refusal(
                N_(
                    "None of this server's recent deals has that seal. "
                    "If you know which deal it was shown for, give that deal's number too."
                )
            )
        return await self.deal(caller, key or await self._numbered(caller, number)), seal

    async def _sealed_with(self, caller: Caller, seal: str) -> DealKey | None:
        key = await self._database.read(past.sealed_with, caller.scope, seal, caller.person.id, caller.now)
        seeds = (seed for live in self._tables if live.table.scope == caller.scope for seed in live.table.secret_seeds)
        if key is None and seal in map(commitment_to, seeds):
            raise past.StillSealed
        return key

    async def _numbered(self, caller: Caller, number: int | None) -> DealKey:
        latest = await self._database.read(matches.latest_in, caller.scope, caller.place.channel_id)
        if latest is None:
            raise Refusal(N_("No deal has finished in this channel yet. `/29 history` has the other channels' deals."))
        table_id, last = latest
        if number is not None and number > last:
            raise Refusal(N_("The last finished deal of this channel's latest match is deal {number}."), number=last)
        return table_id, number or last


def _seal_in(pasted: str) -> str:
    """The seal, even if the whole line was copied with it."""
    found = _SEAL.search(pasted.lower())
    if found is None:
        raise Refusal(N_("A seal has 64 characters: the digits 0 to 9 and the letters a to f. Copy all of it."))
    return found[0]
