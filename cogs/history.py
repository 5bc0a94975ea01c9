"""`/29 history`: past matches, and any finished deal of theirs."""

import discord
from discord import app_commands

from bot.i18n import N_
from bot.store import history as stored
from bot.study.past import NotOpen
from bot.ui.ids import UnknownButton, number_in
from bot.ui.request import Request
from bot.ui.screens.history import EVERYONE, MATCHES_A_PAGE, Shelf, deals_around, history_screen, match_screen

from .routing import button, command

_MOST_PAGES = 10**6


@command("history")
@app_commands.describe(player=N_("Whose matches to list, if not your own."))
async def history(request: Request, player: discord.User | None = None) -> None:
    await turn_page(request, "list", player.id if player else request.person.id, 0)


@button("history")
async def turn_page(request: Request, _action: str, user_id: int, page: int) -> None:
    if page > _MOST_PAGES:
        raise UnknownButton
    whose = None if user_id == EVERYONE else user_id
    found = await request.database.read(
        stored.matches, request.guild_id, whose, page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1
    )
    more = len(found) > MATCHES_A_PAGE
    await request.reply.show(history_screen(Shelf(user_id, page), request.person.id, found[:MATCHES_A_PAGE], more))


@button("past")
async def open_match(request: Request, action: str, user_id: int, page: int, table_id: int) -> None:
    """The menu of matches gives a table, and a match's own menu gives one of its deals."""
    picked = number_in(request.value)
    table_id, number = (picked, 1) if action == "match" else (table_id, picked)
    match = await request.database.read(stored.match, request.guild_id, table_id)
    if match is None:
        raise NotOpen
    shown = await request.club.desk.open_deal(request.guild_id, (table_id, number))
    deals = await request.database.read(stored.among, request.guild_id, table_id, deals_around(number, match))
    await request.reply.show(match_screen(Shelf(user_id, page), match, deals, shown, request.preferences.spoken_cards))
