"""`/29 export`: a server's results as CSV."""

import asyncio

from discord import app_commands

from bot.events.registry import Events
from bot.i18n import N_, _
from bot.store import leaderboards, match_list
from bot.store.database import Database
from bot.store.leaderboards import Board
from bot.ui import spreadsheets
from bot.ui.request import Answer, Request
from bot.ui.screen import lines, screen, small
from bot.ui.screens.leaderboard import BOARDS

from .events import event_here
from .routing import command

_KINDS = {"leaderboard": N_("Leaderboard"), "standings": N_("An event's standings"), "matches": N_("Matches")}


@command("export")
@app_commands.describe(what=N_("What to export."), by=N_("What to rank by."))
@app_commands.choices(
    what=[app_commands.Choice(name=label, value=kind) for kind, label in _KINDS.items()],
    by=[app_commands.Choice(name=label, value=board.value) for board, label in BOARDS.items()],
)
async def export(
    request: Request, what: str = "leaderboard", by: str = "rating", *, database: Database, events: Events
) -> Answer:
    request.require_organiser()
    note = None
    if what == "standings":
        file = await asyncio.to_thread(spreadsheets.event_standings, await event_here(request, events, database))
        note = _("For an earlier event, open it in `/29 event standings`.")
    elif what == "matches":
        listed = await database.read_long(match_list.latest, request.scope)
        file = await asyncio.to_thread(spreadsheets.matches, listed, request.config.time_zone)
        if len(listed) == match_list.MOST:
            note = _("It holds the latest {count} matches.").format(count=match_list.MOST)
    else:
        ranked = await database.read_long(leaderboards.whole, request.scope, Board(by), request.now)
        file = await asyncio.to_thread(spreadsheets.leaderboard, Board(by), ranked)
    return screen(lines(f"**{_(_KINDS.get(what, what))}**", small(note)), file)
