"""The private hand: showing it, and the tap that makes a move."""

from bot.i18n import N_, Refusal
from bot.tables import play
from bot.tables.table import Moment
from bot.ui.delivery.display import Display
from bot.ui.ids import move_in
from bot.ui.request import Request

from .routing import button, command


@command("hand")
async def hand(request: Request) -> None:
    await show_hand(request, request.display())


@button("move")
async def move(request: Request, action: str, table_id: int, deal: int, number: int, seat: int) -> None:
    display = request.display(table_id)
    if display.live.table.own_seat(request.person.id) != seat:
        raise Refusal(N_("That button belongs to another player's hand."))
    chosen = move_in(action)
    note = None
    try:
        await display.live.change(
            play.by_person, request.person.id, Moment(deal, number), chosen, request.interaction.id
        )
    except Refusal as refusal:
        note = f"⚠️ {refusal}"
    await display.hand(request.reader).answer(request.reply, note)


async def show_hand(request: Request, display: Display) -> None:
    display.live.table.own_seat(request.person.id)
    await display.hand(request.reader).answer(request.reply)
