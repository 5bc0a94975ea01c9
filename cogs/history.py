"""`/29 history`: past matches, their score sheets, and any finished deal of theirs."""

from functools import partial

import discord
from discord import app_commands

from bot.features.history.past import NotOpen
from bot.features.history.use_cases import History
from bot.features.play.seats import Seats
from bot.i18n import N_, speaking
from bot.ui.ids import HistoryId, PastId, ShareId, SheetId, UnknownButton, number_in
from bot.ui.request import Answer, Aside, Public, Request
from bot.ui.screens.history import EVERYONE, MATCHES_A_PAGE, Listing, deals_around, history_screen, match_screen
from bot.ui.screens.result import shared_result
from bot.ui.screens.score_sheet import page_of, score_sheet

from .routing import button, command

_MOST_PAGES = 10**6


@command("history")
@app_commands.describe(player=N_("Whose matches to list, if not your own."))
async def show_history(request: Request, player: discord.User | None = None, *, history: History) -> Answer:
    return await turn_page(request, HistoryId("list", player.id if player else request.person.id, 0), history=history)


@button
async def turn_page(request: Request, tap: HistoryId, *, history: History) -> Answer:
    if tap.page > _MOST_PAGES:
        raise UnknownButton
    whose = None if tap.user == EVERYONE else tap.user
    found = await history.matches(request, whose, tap.page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1)
    more = len(found) > MATCHES_A_PAGE
    return history_screen(Listing(tap.user, tap.page), request.person.id, found[:MATCHES_A_PAGE], more)


@button
async def open_match(request: Request, tap: PastId, *, history: History) -> Answer:
    """The menu of matches gives a table, and a match's own menu gives one of its deals."""
    picked = number_in(request.value)
    table_id, number = (picked, 1) if tap.action == "match" else (tap.table, picked)
    match, deals = await history.match(request, table_id, partial(deals_around, number))
    if match is None:
        raise NotOpen
    shown = await history.deal(request, (table_id, number))
    return match_screen(Listing(tap.user, tap.page), match, deals, shown, request.preferences.spoken_cards)


@button
async def open_score_sheet(request: Request, tap: SheetId, *, history: History, seats: Seats) -> Answer:
    match, deals = await history.match(request, tap.table, lambda match: page_of(tap.last, match.last.number))
    finished, table = match.last.number if match else 0, seats.view_if_open(request, tap.table)
    sheet = score_sheet(tap.table, deals, finished, request.preferences.spoken_cards, table)
    return Aside(sheet) if tap.action == "score" else sheet


@button
async def share_match(request: Request, tap: ShareId, *, history: History) -> Answer:
    match, options = await history.to_share(request, tap.table)
    with speaking(request.public_language):
        return Public(shared_result(match, options))
