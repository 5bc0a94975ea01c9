"""A lobby's Call players button."""

from bot.i18n import N_, Refusal, speaking
from bot.store import calls
from bot.store.database import Database
from bot.tables.registry import Tables
from bot.ui.ids import CallId
from bot.ui.request import Answer, Public, Request
from bot.ui.screens.lobby import call_for_players

from .routing import button


@button
async def call_players(request: Request, tap: CallId, *, tables: Tables, database: Database) -> Answer:
    table, role = tables.find(request.place, tap.table).table, request.config.call_role
    table.require_lobby()
    table.own_seat(request.person.id)
    if None not in table.people or table.options.invited_only or table.tokens_only:
        raise Refusal(N_("This table has no seat to offer."))
    seated = [person.id for person in table.people if person]
    called = await database.write(calls.call, request.scope, seated, role is not None, request.now)
    with speaking(request.config.language or table.language):
        return Public(call_for_players(table.id, request.person, called, role))
