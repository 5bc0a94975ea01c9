"""The Hint button."""

from bot.engine import view_of
from bot.i18n import N_, Refusal
from bot.tables.play import Stale
from bot.ui.request import Request
from bot.ui.words.hints import hint_note

from .routing import button


@button("hint")
async def hint(request: Request, _action: str, table_id: int) -> None:
    display = request.display(table_id)
    table = display.live.table
    seat = table.own_seat(request.person.id)
    if table.options.rated:
        raise Refusal(N_("There are no hints at a rated table."))
    if seat not in table.yet_to_move or table.seats[seat].away:
        raise Refusal(N_("It is not your turn yet."))
    advice = await request.club.desk.hint(view_of(table.deal_facing(seat), seat), table.match)
    in_time = display.live.table.moment == table.moment
    note = hint_note(advice, request.preferences.spoken_cards) if in_time else f"⚠️ {Stale()}"
    await display.hand(request.reader).answer(request.reply, note)
