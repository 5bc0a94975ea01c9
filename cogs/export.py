"""`/29event export`: a server's results as CSV."""

import asyncio

from discord import app_commands

from bot.features.events.use_cases import GameNights
from bot.features.ratings import match_list
from bot.features.ratings.leaderboards import Board
from bot.features.ratings.use_cases import Ratings
from bot.i18n import N_, _
from bot.ui import spreadsheets
from bot.ui.request import Answer, Request
from bot.ui.screen import lines, screen, small
from bot.ui.screens.leaderboard import BOARDS

from .routing import command

_KINDS = {"leaderboard": N_("Leaderboard"), "standings": N_("An event's standings"), "matches": N_("Matches")}


@command("event export")
@app_commands.describe(what=N_("What to export."), by=N_("What to rank by."))
@app_commands.choices(
    what=[app_commands.Choice(name=label, value=kind) for kind, label in _KINDS.items()],
    by=[
        app_commands.Choice(name=label, value=board.value)
        for board, label in BOARDS.items()
        if board is not Board.EVERYONE
    ],
)
async def export(
    request: Request, what: str = "leaderboard", by: str = "rating", *, ratings: Ratings, nights: GameNights
) -> Answer:
    request.require_organiser()
    note = None
    if what == "standings":
        file = await asyncio.to_thread(spreadsheets.event_standings, await nights.last_played(request))
        note = _("For an earlier event, open it under Game nights in `/29 play`.")
    elif what == "matches":
        listed = await ratings.latest_matches(request)
        file = await asyncio.to_thread(spreadsheets.matches, listed, request.config.zone)
        if len(listed) == match_list.MOST:
            note = _("It holds the latest {count} matches.").format(count=match_list.MOST)
    else:
        ranked = await ratings.whole_board(request, Board(by))
        file = await asyncio.to_thread(spreadsheets.leaderboard, Board(by), ranked)
    return screen(lines(f"**{_(_KINDS.get(what, what))}**", small(note)), file)
