"""The buttons on a table's message, and the commands that do the same."""

from contextlib import suppress

from discord import app_commands

from bot.engine.seats import seats_of_side
from bot.i18n import N_, Refusal, _
from bot.store.database import Database, NotSaved
from bot.tables import ending, lobby, play, presence
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Ending, Stage
from bot.tables.view import view_of_table
from bot.ui.ids import TableId
from bot.ui.places import Places
from bot.ui.request import Answer, Aside, Done, Request, ShowHand, ShowTable
from bot.ui.screen import lines, small
from bot.ui.screens.lobby import seal

from .hand import open_hand
from .opening import rematch
from .routing import button, command

_SIDES = {"north-south": seats_of_side(0), "east-west": seats_of_side(1), "join": ()}


@button
async def on_table(request: Request, tap: TableId, *, tables: Tables, places: Places, database: Database) -> Answer:
    if tap.action == "rematch":
        return await rematch(request, tap, tables, places, database)
    live, person = tables.find(request.place, tap.table), request.person
    match tap.action:
        case "hand" | "next":
            if live.table.seat_of(person.id) is not None:
                with suppress(NotSaved):  # the hand can be shown all the same
                    await live.change(play.hurry, person.id)
            return open_hand(request, live)
        case "options":
            lobby.require_host(live.table, person.id)
        case "back":
            await live.change(presence.come_back, person.id)
        case "join" if live.table.stage is not Stage.LOBBY:
            await live.change(presence.ask_for_seat, person)
        case "join" | "north-south" | "east-west":
            await live.change(lobby.sit, person, _SIDES[tap.action])
        case "start":
            await live.change(lobby.start, person.id, request.id)
        case "leave":
            await live.change(presence.stand_up, person.id)
        case "end":
            return await _vote(request, live)
    return ShowHand() if tap.action in ("options", "back") else Done(hand_follows=tap.action != "leave")


@command("table")
async def bring_down(request: Request, *, tables: Tables) -> Answer:
    tables.find(request.place)
    return ShowTable()


@command("leave")
async def leave(request: Request, *, tables: Tables) -> Answer:
    await tables.find(request.place).change(presence.leave, request.person.id)
    return Aside(_("You have left this table."))


@command("end")
async def end(request: Request, *, tables: Tables) -> Answer:
    live = tables.find(request.place)
    if request.may("manage_messages"):
        await live.change(ending.end, Ending.MODERATOR)
        return Aside(_("The table has ended."))
    if live.table.seat_of(request.person.id) is None:
        raise Refusal(N_("Only its players, or a member with the Manage Messages permission, can end a table."))
    return await _vote(request, live)


@command("cut")
@app_commands.describe(word=N_("Any word of your own."))
async def cut(request: Request, word: app_commands.Range[str, 1, play.LONGEST_CUT], *, tables: Tables) -> Answer:
    table = await tables.find(request.place).change(play.cut, request.person.id, word)
    return Aside(lines(_("Your word is mixed into the next shuffle."), small(seal(view_of_table(table)))))


async def _vote(request: Request, live: LiveTable) -> Answer:
    table = await live.change(ending.vote, request.person.id)
    asked = _("The table ends when the other players agree. The side that is behind then takes the loss.")
    return Aside(_("The table has ended.") if table.stage is Stage.ENDED else asked)
