"""The buttons on a table's message, and the commands that do the same."""

from contextlib import suppress

from discord import app_commands

from bot.i18n import N_, Refusal, _
from bot.store.database import Database, NotSaved
from bot.tables import ending, lobby, play, presence, seating, verdict
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Stage
from bot.tables.view import view_of_table
from bot.ui.ids import NewcomerId, QuitId, TableId
from bot.ui.places import Places
from bot.ui.request import Answer, Aside, Done, Request, ShowHand, ShowTable
from bot.ui.screen import lines, screen, small
from bot.ui.screens.leaving import has_left, quit_question
from bot.ui.screens.lobby import seal

from .hand import open_hand
from .moderation import end_at_once, may_end_freely
from .opening import open_rematch
from .routing import button, command

_SIDES = {"north-south": 0, "east-west": 1}


@button
async def on_table(request: Request, tap: TableId, *, tables: Tables, places: Places, database: Database) -> Answer:
    if tap.action in ("rematch", "rotate"):
        return await open_rematch(request, tap, tables, places, database)
    live, person = tables.find(request.place, tap.table), request.person
    match tap.action:
        case "hand" | "next":
            if live.table.seat_of(person.id) is not None:
                with suppress(NotSaved):  # the hand can be shown all the same
                    await live.change(play.hurry, person.id)
            return open_hand(request, live)
        case "options":
            await live.change(lobby.as_host, person.id)
        case "back":
            await live.change(presence.come_back, person.id)
        case "join" if live.table.stage is not Stage.LOBBY:
            await live.change(seating.ask_for_seat, person)
            return ShowHand()  # which says what becomes of the request
        case "join" | "north-south" | "east-west":
            await live.change(lobby.sit, person, _SIDES.get(tap.action))
        case "start":
            await live.change(lobby.start, person.id, request.id)
        case "leave":
            await live.change(lobby.stand_up, person.id)
        case "end":
            return await ask_to_end(request, live)
        case "play on":
            await live.change(ending.play_on, person.id)
    return (
        ShowHand() if tap.action in ("options", "back") else Done(hand_follows=tap.action not in ("leave", "play on"))
    )


@button
async def on_newcomer(request: Request, tap: NewcomerId, *, tables: Tables) -> Answer:
    live = tables.find(request.place, tap.table)
    await live.change(seating.answer, request.person.id, tap.user, accepted=tap.action == "accept")
    return Done()


@button
async def on_quit(request: Request, tap: QuitId, *, tables: Tables) -> Answer:
    if tap.action == "cancel":
        return screen(_("Nothing was changed."))
    live = tables.find(request.place, tap.table)
    if tap.end:
        table = await live.change(ending.vote, request.person.id)
        return screen(_("The table has ended.")) if table.stage is Stage.ENDED else ShowHand()
    return await _leave(request, live)


@command("table")
async def bring_down(request: Request, *, tables: Tables) -> Answer:
    tables.find(request.place)
    return ShowTable()


@command("leave")
async def leave(request: Request, *, tables: Tables) -> Answer:
    live = tables.find(request.place)
    table = view_of_table(live.table, request.person.id)
    if table.deal and table.seat is not None and table.is_solo:
        return Aside(quit_question(table))
    return await _leave(request, live)


@command("end")
async def end(request: Request, *, tables: Tables, database: Database) -> Answer:
    live = tables.find(request.place)
    if live.table.host != request.person.id or live.table.stage is not Stage.LOBBY:
        if may_end_freely(request, live.table):
            await end_at_once(request, tables, database)
            return Aside(_("The table has ended."))
        if live.table.seat_of(request.person.id) is None:
            raise Refusal(N_("Only its players, or a member with the Manage Messages permission, can end a table."))
    return await ask_to_end(request, live)


@command("cut")
@app_commands.describe(word=N_("Any word of your own."))
async def cut(request: Request, word: app_commands.Range[str, 1, play.LONGEST_CUT], *, tables: Tables) -> Answer:
    table = await tables.find(request.place).change(play.cut, request.person.id, word)
    return Aside(lines(_("Your word is mixed into the next shuffle."), small(seal(view_of_table(table)))))


async def ask_to_end(request: Request, live: LiveTable) -> Answer:
    """One whose word alone would end a match, with nobody having asked, is told the cost and asked once."""
    table, user_id = live.table, request.person.id
    table.require_casual()
    if table.stage is Stage.LOBBY:
        table = await live.change(lobby.close, user_id)
    elif not table.votes_to_end and ending.yet_to_agree(table) in ([], [table.own_seat(user_id)]):
        return Aside(quit_question(view_of_table(table, user_id), "end"))
    else:
        table = await live.change(ending.vote, user_id)
    return Aside(_("The table has ended.")) if table.stage is Stage.ENDED else ShowHand()  # it follows the request


async def _leave(request: Request, live: LiveTable) -> Answer:
    costly = live.table.seat_of(request.person.id) is not None and verdict.leaving_costs(live.table)
    await live.change(presence.leave, request.person.id)
    return has_left(costly=costly)
