"""`/29 mod`: each action is confirmed, and recorded with who took it and why."""

import discord
from discord import app_commands

from bot.i18n import N_, Refusal, _
from bot.store import history, moderation
from bot.store.database import Database
from bot.store.moderation import Action, Entry
from bot.tables import ending, presence
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Ending
from bot.ui.ids import ModerationId, number_in
from bot.ui.request import Answer, Request
from bot.ui.screen import screen
from bot.ui.screens import moderation as screens

from .routing import button, command

Reason = app_commands.Range[str, 1, 150]
_RECENT_MATCHES = 25
_MOST_PAGES = 10**6

_WHY = N_("Why. It is recorded.")
_WHOM = N_("The member.")


@command("mod remove")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def remove(
    request: Request, player: discord.User, reason: Reason, *, database: Database, tables: Tables
) -> Answer:
    table = tables.find(request.place).table
    return await _ask(request, database, _entry(request, Action.REMOVE, reason, player.id, table.id), table)


@command("mod end")
@app_commands.describe(reason=_WHY)
async def end(request: Request, reason: Reason, *, database: Database, tables: Tables) -> Answer:
    table = tables.find(request.place).table
    return await _ask(request, database, _entry(request, Action.END, reason, table_id=table.id), table)


@command("mod annul")
@app_commands.describe(player=N_("List only this member's matches."), reason=_WHY)
async def annul(request: Request, reason: Reason, player: discord.User | None = None, *, database: Database) -> Answer:
    _require_moderator(request)
    recent = await database.read(history.matches, request.scope, player.id if player else None, 0, _RECENT_MATCHES)
    number = await database.write(moderation.propose, request.scope, _entry(request, Action.ANNUL, reason))
    return screens.which_match(number, [each for each in recent if each.participants and not each.annulled])


@command("mod reset")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def reset(request: Request, player: discord.User, reason: Reason, *, database: Database) -> Answer:
    return await _ask(request, database, _entry(request, Action.RESET, reason, player.id))


@command("mod hide")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def hide(request: Request, player: discord.User, reason: Reason, *, database: Database) -> Answer:
    return await _ask(request, database, _entry(request, Action.HIDE, reason, player.id))


@command("mod unhide")
@app_commands.describe(player=_WHOM, reason=_WHY)
async def unhide(request: Request, player: discord.User, reason: Reason, *, database: Database) -> Answer:
    return await _ask(request, database, _entry(request, Action.UNHIDE, reason, player.id))


@command("mod log")
async def show_log(request: Request, *, database: Database) -> Answer:
    return await _log_page(request, database, 0)


@button
async def on_moderation(request: Request, tap: ModerationId, *, database: Database, tables: Tables) -> Answer:
    if tap.action in ("newer", "older"):
        return await _log_page(request, database, min(tap.number, _MOST_PAGES))
    _require_moderator(request)
    entry = await database.read(moderation.pending, request.scope, request.person.id, tap.number, request.now)
    if tap.action == "cancel":
        await database.write(moderation.cancel, request.scope, tap.number)
        return screen(_("Nothing was changed."))
    if entry.action is Action.ANNUL:
        entry = entry._replace(table_id=number_in(request.value) if tap.action == "match" else tap.table)
        match = await database.read(history.match, request.scope, entry.table_id or 0)
        _require_impartial(request, [each.person.id for each in match.participants] if match else [])
        if tap.action == "match":
            return screens.question(tap.number, entry, match)
    elif entry.action in (Action.REMOVE, Action.END):
        live = tables.find(request.place, entry.table_id)
        _check(request, entry, live.table)
        if entry.user_id:
            await live.change(presence.remove, entry.user_id)
        else:
            await live.change(ending.end, Ending.MODERATOR)
    await database.write(moderation.carry_out, request.scope, tap.number, entry, request.now)
    return screens.done(entry)


def may_end_freely(request: Request, table: Table) -> bool:
    """A moderator who has been dealt cards is a player at that table."""
    played = table.deal and request.person.id in (each.id for each in table.everyone_dealt)
    return _is_moderator(request) and not played


async def end_at_once(request: Request, tables: Tables, database: Database) -> None:
    table = await tables.find(request.place).change(ending.end, Ending.MODERATOR)
    await database.write(moderation.record, request.scope, _entry(request, Action.END, "", table_id=table.id))


def _entry(
    request: Request, action: Action, reason: str, user_id: int | None = None, table_id: int | None = None
) -> Entry:
    return Entry(action, request.person.id, user_id, table_id, reason, request.now)


async def _ask(request: Request, database: Database, entry: Entry, table: Table | None = None) -> Answer:
    _check(request, entry, table)
    return screens.question(await database.write(moderation.propose, request.scope, entry), entry)


async def _log_page(request: Request, database: Database, page: int) -> Answer:
    _require_moderator(request)
    size = screens.ENTRIES_A_PAGE
    entries = await database.read(moderation.log, request.scope, page * size, size + 1)
    return screens.log_screen(entries[:size], page, more=len(entries) > size)


def _check(request: Request, entry: Entry, table: Table | None) -> None:
    _require_moderator(request)
    if table is None:
        return _require_impartial(request, [entry.user_id])
    if entry.user_id:
        presence.remove(table, request.now, entry.user_id)  # only for its refusal
    ends_it = entry.action is Action.END or table.is_solo or entry.user_id == request.person.id
    if ends_it and not may_end_freely(request, table):
        raise Refusal(N_("You play at this table, so that is for another moderator to do."))
    return None


def _is_moderator(request: Request) -> bool:
    return request.may("manage_messages") or request.may("manage_guild")


def _require_moderator(request: Request) -> None:
    if not _is_moderator(request):
        raise Refusal(N_("Only a member with the Manage Messages or Manage Server permission can do that."))


def _require_impartial(request: Request, concerned: list[int | None] | list[int]) -> None:
    """Manage Server is let off, since it can reset every rating anyway, and a small server has no other moderator."""
    if request.person.id in concerned and not request.may("manage_guild"):
        raise Refusal(N_("That concerns your own results, so it is for another moderator to do."))
