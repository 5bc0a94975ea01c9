"""A moderator's actions. Each is proposed, then confirmed, and is recorded with who took it and why."""

from collections.abc import Iterable
from contextlib import suppress

from bot.features.caller import Caller
from bot.features.events import entries, event_tables, rounds
from bot.features.events.event import Ruling
from bot.features.events.registry import Events
from bot.features.history import matches
from bot.features.history.matches import PastMatch
from bot.features.moderation import log
from bot.features.moderation.log import Action, AtEvent, Entry
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store.database import Database
from bot.tables import ending, presence
from bot.tables.live import LiveTable, TableOver
from bot.tables.registry import Tables
from bot.tables.values import Ending

_AT_A_TABLE = (Action.REMOVE, Action.END)


class Moderation:
    """A proposed action is known by its number in the log. Nobody judges a match or an event that they play in."""

    def __init__(self, database: Database, tables: Tables, events: Events) -> None:
        self._database = database
        self._tables = tables
        self._events = events

    async def propose(
        self, caller: Caller, action: Action, reason: str, user_id: int | None = None
    ) -> tuple[int, Entry]:
        """For END and ANNUL, `user_id` only says whose table or matches are meant."""
        _require_moderator(caller)
        entry = Entry(action, caller.person.id, None if action is Action.END else user_id, None, reason, caller.now)
        if action in _AT_A_TABLE:
            entry = entry._replace(table_id=self._table_of(caller, user_id).table.id)
        if action is not Action.ANNUL:
            entry = await self._checked(caller, entry)
        return await self._database.write(log.propose, caller.scope, entry), entry

    async def matches_to_annul(self, caller: Caller, number: int, skip: int, count: int) -> list[PastMatch]:
        """Those that have a result, whether it stands or has been annulled."""
        whose = (await self._pending(caller, number)).user_id
        return await self._database.read_long(matches.with_results, caller.scope, whose, skip, count)

    async def pick_match(self, caller: Caller, number: int, table_id: int) -> tuple[Entry, PastMatch]:
        """Make a proposed annulment one of this match, or its restoring if it is annulled already."""
        entry, match = await self._pending(caller, number), await self._match(caller, table_id)
        action = Action.RESTORE if match.annulled else Action.ANNUL
        entry = await self._checked(caller, entry._replace(action=action, user_id=None, table_id=table_id))
        await self._database.write(log.amend, number, entry)
        return entry, match

    async def confirm(self, caller: Caller, number: int) -> Entry:
        entry = await self._checked(caller, await self._pending(caller, number))
        if entry.at_event:
            await self._at_event(caller, entry)
        if entry.action in _AT_A_TABLE and (live := self._tables.get(entry.table_id or 0)):
            with suppress(Refusal if entry.at_event else TableOver):  # its event may have seen to it already
                if entry.user_id:
                    await live.change(presence.remove, entry.user_id)
                else:
                    await live.change(ending.end, Ending.MODERATOR)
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

    def _table_of(self, caller: Caller, user_id: int | None) -> LiveTable:
        """The one in this channel, unless the member has no part in that and sits at another in this server."""
        here = self._tables.at(caller.place)
        if user_id is None or (here and presence.names(here.table, user_id)):
            return self._tables.here(caller.place)
        theirs = [live for live in self._tables.of(user_id) if live.table.scope == caller.scope]
        if not theirs:
            raise Refusal(N_("That member is not at a table in this server."))
        return theirs[-1]

    async def _match(self, caller: Caller, table_id: int | None) -> PastMatch:
        match = await self._database.read(matches.match, caller.scope, table_id or 0)
        if match is None or not match.participants:
            raise Refusal(N_("That match has no result to annul."))
        return match

    async def _checked(self, caller: Caller, entry: Entry) -> Entry:
        """Refuse what cannot be done, or not by this moderator. Gives the entry with its event, if it has one."""
        if entry.action in _AT_A_TABLE:
            if (live := self._tables.get(entry.table_id or 0)) is None:
                raise TableOver
            if entry.user_id:
                presence.remove(live.table, caller.now, entry.user_id)  # only for its refusal
            _require_impartial(caller, live.table.everyone_dealt if live.table.deal else [])
        elif entry.action in (Action.ANNUL, Action.RESTORE):
            match = await self._match(caller, entry.table_id)
            _require_impartial(caller, (each.person for each in match.participants))
        else:
            _require_impartial(caller, [caller.person] if entry.user_id == caller.person.id else [])
        if fixture := await self._database.read(event_tables.place_of, entry.table_id):
            event = await self._events.get((caller.scope, fixture[0]))
            entries.require_impartial(event, caller.person.id)
            return entry._replace(at_event=AtEvent(event.plan.name, *fixture[1:]))
        return entry

    async def _at_event(self, caller: Caller, entry: Entry) -> None:
        """A table with no result is a void one to its event, and whoever is removed from it is out of the event."""
        fixture = await self._database.read(event_tables.place_of, entry.table_id)
        assert fixture is not None
        key = caller.scope, fixture[0]
        if entry.user_id:
            await self._events.change(key, entries.remove, entry.user_id)
        else:
            ruling = None if entry.action is Action.RESTORE else Ruling.VOID
            await self._events.change(key, rounds.rule, fixture[1], fixture[2], ruling)


def _require_moderator(caller: Caller) -> None:
    if not (caller.may("manage_messages") or caller.may("manage_guild")):
        raise Refusal(N_("Only a member with the Manage Messages or Manage Server permission can do that."))


def _require_impartial(caller: Caller, concerned: Iterable[Person]) -> None:
    if any(each.id == caller.person.id for each in concerned):
        raise Refusal(N_("That concerns your own results, so it is for another moderator to do."))
