"""A lobby's Call players button."""

from bot.features.play.lobbies import Lobbies
from bot.i18n import speaking
from bot.ui.ids import CallId
from bot.ui.request import Answer, Public, Request
from bot.ui.screens.lobby import call_for_players

from .routing import button


@button
async def call_players(request: Request, tap: CallId, *, lobbies: Lobbies) -> Answer:
    called, language = await lobbies.call_players(request, tap.table)
    with speaking(language):
        return Public(call_for_players(tap.table, request.person, called, request.config.call_role))
