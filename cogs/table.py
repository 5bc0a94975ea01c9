"""The buttons on a table's message, and `/29 leave`."""

from bot.features.play.lobbies import Lobbies
from bot.features.play.moves import Moves
from bot.features.play.seats import Seats
from bot.i18n import _
from bot.tables.values import Stage
from bot.ui.ids import NewcomerId, QuitId, TableId
from bot.ui.request import Answer, Done, Request, ShowHand
from bot.ui.screen import screen
from bot.ui.screens.leaving import has_left, quit_question

from .routing import button, command

_SIDES = {"north-south": 0, "east-west": 1}


@button(actions=("hand", "next"))
async def open_hand(request: Request, tap: TableId, *, moves: Moves) -> Answer:
    return ShowHand(await moves.open_hand(request, tap.table, hurry=True))


@button(actions=("join", *_SIDES))
async def join(request: Request, tap: TableId, *, lobbies: Lobbies, seats: Seats) -> Answer:
    if tap.action == "join" and seats.view(request, tap.table).stage is not Stage.LOBBY:
        await seats.ask_for_seat(request, tap.table)
        return ShowHand(tap.table)  # which says what becomes of the request
    await lobbies.sit(request, tap.table, _SIDES.get(tap.action))
    return Done(tap.table, hand_follows=True)


@button(actions=("options",))
async def open_options(request: Request, tap: TableId, *, lobbies: Lobbies) -> Answer:
    await lobbies.act_as_host(request, tap.table)
    return ShowHand(tap.table)


@button(actions=("start",))
async def start(request: Request, tap: TableId, *, lobbies: Lobbies) -> Answer:
    await lobbies.start(request, tap.table)
    return Done(tap.table, hand_follows=True)


@button(actions=("leave",))
async def stand_up(request: Request, tap: TableId, *, lobbies: Lobbies) -> Answer:
    await lobbies.stand_up(request, tap.table)
    return Done(tap.table)


@button(actions=("back",))
async def come_back(request: Request, tap: TableId, *, seats: Seats) -> Answer:
    await seats.come_back(request, tap.table)
    return ShowHand(tap.table)


@button(actions=("play on",))
async def play_on(request: Request, tap: TableId, *, seats: Seats) -> Answer:
    await seats.play_on(request, tap.table)
    return Done(tap.table)


@button(actions=("end",))
async def ask_to_end(request: Request, tap: TableId, *, seats: Seats) -> Answer:
    if seats.must_confirm_end(request, tap.table):
        return quit_question(seats.view(request, tap.table), "end")
    table = await seats.ask_to_end(request, tap.table)
    return screen(_("The table has ended.")) if table.stage is Stage.ENDED else ShowHand(table.id)


@button
async def on_newcomer(request: Request, tap: NewcomerId, *, seats: Seats) -> Answer:
    await seats.answer_newcomer(request, tap.table, tap.user, accepted=tap.action == "accept")
    return Done(tap.table)


@button
async def on_quit(request: Request, tap: QuitId, *, seats: Seats) -> Answer:
    if tap.action == "cancel":
        return screen(_("Nothing was changed."))
    if not tap.end:
        return has_left(costly=await seats.leave(request, tap.table))
    table = await seats.ask_to_end(request, tap.table)
    return screen(_("The table has ended.")) if table.stage is Stage.ENDED else ShowHand(table.id)


@command("leave")
async def leave(request: Request, *, seats: Seats) -> Answer:
    return await leave_table(request, seats, None)


async def leave_table(request: Request, seats: Seats, table_id: int | None) -> Answer:
    table = seats.view(request, table_id)
    if table.deal and table.seat is not None and (table.is_solo or table.has_stakes):
        return quit_question(table)
    return has_left(costly=await seats.leave(request, table.id))
