"""A moderator's actions. Each is proposed, then confirmed, and is recorded with who took it and why."""

from collections.abc import Collection

from bot.features.caller import Caller
from bot.features.history import matches
from bot.features.history.matches import PastMatch
from bot.features.moderation import log
from bot.features.moderation.log import Action, Entry
from bot.i18n import N_, Refusal
from bot.store.database import Database
from bot.tables import ending, presence
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Ending

_RECENT_MATCHES = 25
_AT_A_TABLE = (Action.REMOVE, Action.END)


class Moderation:
    """A proposed action is known by its number in the log."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def propose(
        self, caller: Caller, action: Action, reason: str, user_id: int | None = None
    ) -> tuple[int, Entry]:
        table = self._tables.here(caller.place).table if action in _AT_A_TABLE else None
        entry = Entry(action, caller.person.id, user_id, table.id if table else None, reason, caller.now)
        _check(caller, entry, table)
        return await self._database.write(log.propose, caller.scope, entry), entry

    async def matches_to_annul(self, caller: Caller, user_id: int | None) -> list[PastMatch]:
        recent = await self._database.read(matches.matches, caller.scope, user_id, 0, _RECENT_MATCHES)
        return [each for each in recent if each.participants and not each.annulled]

    async def pick_match(self, caller: Caller, number: int, table_id: int) -> tuple[Entry, PastMatch | None]:
        """The match that a proposed annulment is to be of."""
        entry = (await self._pending(caller, number))._replace(table_id=table_id)
        match = await self._database.read(matches.match, caller.scope, table_id)
        _require_impartial(caller, [each.person.id for each in match.participants] if match else [])
        return entry, match

    async def confirm(self, caller: Caller, number: int, table_id: int) -> Entry:
        entry = await self._pending(caller, number)
        if entry.action is Action.ANNUL:
            entry, _match = await self.pick_match(caller, number, table_id)
        elif entry.action in _AT_A_TABLE:
            live = self._tables.find(caller.place, caller.person.id, entry.table_id)
            _check(caller, entry, live.table)
            await (
                live.change(presence.remove, entry.user_id)
                if entry.user_id
                else live.change(ending.end, Ending.MODERATOR)
            )
        await self._database.write(log.carry_out, caller.scope, number, entry, caller.now)
        return entry

    async def cancel(self, caller: Caller, number: int) -> None:
        await self._pending(caller, number)
        await self._database.write(log.cancel, caller.scope, number)

    async def entries(self, caller: Caller, skip: int, count: int) -> list[Entry]:
        _require_moderator(caller)
        return await self._database.read(log.log, caller.scope, skip, count)

    async def _pending(self, caller: Caller, number: int) -> Entry:
        _require_moderator(caller)
        return await self._database.read(log.pending, caller.scope, caller.person.id, number, caller.now)


def _may_end_freely(caller: Caller, table: Table) -> bool:
    """A moderator who has been dealt cards is a player at that table."""
    played = table.deal and caller.person.id in (each.id for each in table.everyone_dealt)
    return _is_moderator(caller) and not played


def _check(caller: Caller, entry: Entry, table: Table | None) -> None:
    _require_moderator(caller)
    if table is None:
        return _require_impartial(caller, [entry.user_id])
    if entry.user_id:
        presence.remove(table, caller.now, entry.user_id)  # only for its refusal
    ends_it = entry.action is Action.END or table.is_solo or entry.user_id == caller.person.id
    if ends_it and not _may_end_freely(caller, table):
        raise Refusal(N_("You play at this table, so that is for another moderator to do."))
    return None


def _is_moderator(caller: Caller) -> bool:
    return caller.may("manage_messages") or caller.may("manage_guild")


def _require_moderator(caller: Caller) -> None:
    if not _is_moderator(caller):
        raise Refusal(N_("Only a member with the Manage Messages or Manage Server permission can do that."))


def _require_impartial(caller: Caller, concerned: Collection[int | None]) -> None:
    """Manage Server is let off, since it can reset every rating anyway, and a small server has no other moderator."""
    if caller.person.id in concerned and not caller.may("manage_guild"):
        raise Refusal(N_("That concerns your own results, so it is for another moderator to do."))
