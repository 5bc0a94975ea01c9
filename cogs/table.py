"""The buttons on a table's message, and the commands that do the same."""

from discord import app_commands

from bot.i18n import N_, Refusal, _
from bot.tables import ending, lobby, play, presence
from bot.tables.table import Ending, Stage
from bot.ui.delivery.display import Display
from bot.ui.ids import UnknownButton
from bot.ui.request import Request

from .hand import show_hand
from .opening import rematch
from .routing import button, command

_SIDES = {"north-south": 0, "east-west": 1}


@button("table")
async def on_table(request: Request, action: str, table_id: int) -> None:
    if action == "rematch":
        return await rematch(request, table_id)
    display = request.display(table_id)
    live, person = display.live, request.person
    match action:
        case "hand":
            await show_hand(request, display)
        case "join" if live.table.stage is not Stage.LOBBY:
            await live.change(presence.ask_for_seat, person)
            await _expect_hand(request, display)
        case "join" | "north-south" | "east-west":
            await live.change(lobby.sit, person, lobby.seats_of_side(_SIDES[action]) if action in _SIDES else ())
            await _expect_hand(request, display)
        case "start":
            await live.change(lobby.start, person.id, request.interaction.id)
            await _expect_hand(request, display)
        case "leave":
            await live.change(lobby.stand_up, person.id)
            await _acknowledge(request, display)
        case "options":
            lobby.require_host(live.table, person.id)
            await show_hand(request, display)
        case "back":
            await live.change(presence.come_back, person.id)
            await show_hand(request, display)
        case "end":
            await _vote(request, display)
        case _:
            raise UnknownButton
    return None


@command("table")
async def bring_down(request: Request) -> None:
    await request.display().post(request.reply)


@command("leave")
async def leave(request: Request) -> None:
    await request.display().live.change(presence.leave, request.person.id)
    await request.reply.private(_("You have left this table."))


@command("end")
async def end(request: Request) -> None:
    display, allowed = request.display(), request.interaction.permissions
    if allowed.manage_messages or allowed.administrator:
        await display.live.change(ending.end, Ending.MODERATOR)
        await request.reply.private(_("The table has ended."))
    elif display.live.table.seat_of(request.person.id) is None:
        raise Refusal(N_("Only its players, or a member with the Manage Messages permission, can end a table."))
    else:
        await _vote(request, display)


@command("cut")
@app_commands.describe(word=N_("Any word of your own."))
async def cut(request: Request, word: app_commands.Range[str, 1, play.LONGEST_CUT]) -> None:
    await request.display().live.change(play.cut, request.person.id, word)
    await request.reply.private(_("Your word is mixed into the next shuffle."))


async def _vote(request: Request, display: Display) -> None:
    table = await display.live.change(ending.vote, request.person.id)
    asked = _("The table ends when the other players agree. The side that is behind then takes the loss.")
    await request.reply.private(_("The table has ended.") if table.stage is Stage.ENDED else asked)


async def _acknowledge(request: Request, display: Display) -> None:
    """The change shows on the table itself."""
    display.message.borrow(await request.reply.acknowledge())


async def _expect_hand(request: Request, display: Display) -> None:
    """Their cards will come through this tap's token, with no further tap."""
    hand = display.hand(request.reader)
    hand.hold()
    await _acknowledge(request, display)
    hand.send_with(request.reply.token)
