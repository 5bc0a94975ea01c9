"""The private hand: showing it, the tap that makes a move, and the Hint button."""

from bot.engine import view_of
from bot.i18n import N_, Refusal
from bot.study.hints import Hints
from bot.tables import play
from bot.tables.registry import Tables
from bot.tables.values import Moment
from bot.ui.ids import HintId, MoveId
from bot.ui.request import Answer, Request, ShowHand
from bot.ui.words.hints import hint_note

from .routing import button, command


@command("hand")
async def hand(request: Request, *, tables: Tables) -> Answer:
    tables.find(request.place).table.own_seat(request.person.id)
    return ShowHand()


@button
async def move(request: Request, tap: MoveId, *, tables: Tables) -> Answer:
    live = tables.find(request.place, tap.table)
    if live.table.own_seat(request.person.id) != tap.seat:
        raise Refusal(N_("That button belongs to another player's hand."))
    try:
        await live.change(play.by_person, request.person.id, Moment(tap.deal, tap.move), tap.action, request.id)
    except Refusal as refusal:
        return ShowHand(f"⚠️ {refusal}")
    return ShowHand()


@button
async def hint(request: Request, tap: HintId, *, tables: Tables, hints: Hints) -> Answer:
    live = tables.find(request.place, tap.table)
    table = live.table
    seat = table.own_seat(request.person.id)
    if table.options.rated:
        raise Refusal(N_("There are no hints at a rated table."))
    if seat not in table.yet_to_move or table.seats[seat].away:
        raise Refusal(N_("It is not your turn yet."))
    advice = await hints.for_view(view_of(table.deal_facing(seat), seat), table.match)
    in_time = live.table.moment == table.moment
    return ShowHand(hint_note(advice, request.preferences.spoken_cards) if in_time else f"⚠️ {play.Stale()}")
