"""The private hand: finding and showing it, the tap that makes a move, and the Hint button."""

from bot.engine import view_of
from bot.i18n import N_, Refusal, _
from bot.store.database import Database
from bot.study.hints import Hints
from bot.tables import play, storage
from bot.tables.automatic import Habits, needs_second_tap
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Moment
from bot.tables.view import view_of_table
from bot.ui.ids import Held, HintId, MoveId
from bot.ui.request import Answer, Request, ShowHand
from bot.ui.screens.own_tables import Listed, own_tables
from bot.ui.words.hints import hint_note

from .routing import button, command


@command("hand")
async def hand(request: Request, *, tables: Tables, database: Database) -> Answer:
    live = tables.at(request.place)
    view = live and view_of_table(live.table, request.person.id)
    is_here = view and (view.seat is not None or view.is_joining)
    if not is_here and (elsewhere := await _tables_of(request, database)):
        return own_tables(elsewhere, _("You are not playing here. Your cards are at:"))
    return open_hand(request, tables.find(request.place))


@command("tables")
async def list_tables(request: Request, *, database: Database) -> Answer:
    return own_tables(await _tables_of(request, database), "### " + _("Your tables"))


async def _tables_of(request: Request, database: Database) -> list[Listed]:
    found = await database.read(storage.tables_of, request.person.id)
    return [Listed(view_of_table(table, request.person.id), messages.table) for table, messages in found]


def open_hand(request: Request, live: LiveTable) -> Answer:
    seen = view_of_table(live.table, request.person.id)
    if not (seen.is_joining or seen.is_asking):
        live.table.own_seat(request.person.id)
    return ShowHand()


@button
async def move(request: Request, tap: MoveId, *, tables: Tables) -> Answer:
    live = tables.find(request.place, tap.table)
    if live.table.own_seat(request.person.id) != tap.seat or live.table.deal is None:
        raise Refusal(N_("That button belongs to another player's hand."))
    moment, chosen, habits = Moment(tap.deal, tap.move), request.move(tap.action), Habits.of(request.preferences)
    if not tap.sure and live.table.moment == moment and needs_second_tap(live.table.view(tap.seat), chosen):
        return ShowHand(confirming=chosen)
    try:
        if isinstance(tap.action, Held):
            await live.change(play.premove, request.person, habits, moment, tap.action.card)
        else:
            await live.change(play.by_person, request.person, habits, moment, chosen, request.id)
    except Refusal as refusal:
        return ShowHand(f"⚠️ {refusal}")
    return ShowHand()


@button
async def hint(request: Request, tap: HintId, *, tables: Tables, hints: Hints) -> Answer:
    live = tables.find(request.place, tap.table)
    table = live.table
    seat = table.own_seat(request.person.id)
    if table.fixture:
        raise Refusal(N_("There are no hints in an event."))
    if table.options.rated:
        raise Refusal(N_("There are no hints at a rated table."))
    if seat not in table.yet_to_move or table.seats[seat].away:
        raise Refusal(N_("It is not your turn yet."))
    advice = await hints.for_view(view_of(table.deal_facing(seat), seat), table.match)
    in_time = live.table.moment == table.moment
    return ShowHand(hint_note(advice, request.preferences.spoken_cards) if in_time else f"⚠️ {play.Stale()}")
