"""`/29 history`: past matches, their score sheets, and any finished deal of theirs."""

import discord
from discord import app_commands

from bot.i18n import N_
from bot.store import history as stored
from bot.store.database import Database
from bot.study import past
from bot.tables.registry import Tables
from bot.tables.view import view_of_table
from bot.ui.ids import HistoryId, PastId, SheetId, UnknownButton, number_in
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.history import EVERYONE, MATCHES_A_PAGE, Listing, deals_around, history_screen, match_screen
from bot.ui.screens.score_sheet import page_of, score_sheet

from .routing import button, command

_MOST_PAGES = 10**6


@command("history")
@app_commands.describe(player=N_("Whose matches to list, if not your own."))
async def history(request: Request, player: discord.User | None = None, *, database: Database) -> Answer:
    return await turn_page(request, HistoryId("list", player.id if player else request.person.id, 0), database=database)


@button
async def turn_page(request: Request, tap: HistoryId, *, database: Database) -> Answer:
    if tap.page > _MOST_PAGES:
        raise UnknownButton
    whose = None if tap.user == EVERYONE else tap.user
    found = await database.read_long(
        stored.matches, request.scope, whose, tap.page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1
    )
    more = len(found) > MATCHES_A_PAGE
    return history_screen(Listing(tap.user, tap.page), request.person.id, found[:MATCHES_A_PAGE], more)


@button
async def open_match(request: Request, tap: PastId, *, database: Database) -> Answer:
    """The menu of matches gives a table, and a match's own menu gives one of its deals."""
    picked = number_in(request.value)
    table_id, number = (picked, 1) if tap.action == "match" else (tap.table, picked)
    match = await database.read(stored.match, request.scope, table_id)
    if match is None:
        raise past.NotOpen
    shown = await database.read(past.open_deal, request.scope, (table_id, number), request.now)
    deals = await database.read(stored.among, request.scope, table_id, deals_around(number, match))
    return match_screen(Listing(tap.user, tap.page), match, deals, shown, request.preferences.spoken_cards)


@button
async def open_score_sheet(request: Request, tap: SheetId, *, database: Database, tables: Tables) -> Answer:
    match, live = await database.read(stored.match, request.scope, tap.table), tables.at(request.place)
    finished = match.last.number if match else 0
    deals = await database.read(stored.among, request.scope, tap.table, page_of(tap.last, finished))
    here = view_of_table(live.table) if live and live.table.id == tap.table else None
    sheet = score_sheet(tap.table, deals, finished, request.preferences.spoken_cards, here)
    return Aside(sheet) if tap.action == "score" else sheet
