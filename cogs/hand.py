"""The private hand: finding and showing it, the tap that makes a move, and the Hint button."""

from bot.engine import view_of
from bot.i18n import N_, Refusal, _
from bot.settings import Settings
from bot.store.database import Database
from bot.study.hints import Hints
from bot.tables import pace, play, seating, storage
from bot.tables.automatic import Habits, needs_second_tap
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import OwnTurn, SeatClaim
from bot.tables.view import view_of_table
from bot.ui.ids import HintId, RetiredMoveId, TurnId
from bot.ui.request import Answer, Request, ShowHand
from bot.ui.screens.own_tables import OwnTable, own_tables
from bot.ui.words.hints import hint_note

from .routing import button, command


@command("hand")
async def hand(request: Request, *, tables: Tables, database: Database) -> Answer:
    live = tables.at(request.place)
    view = live and view_of_table(live.table, request.person.id)
    is_here = view and (view.seat is not None or view.claim is SeatClaim.JOINING)
    if not is_here and (elsewhere := await _tables_of(request, database)):
        return own_tables(elsewhere, _("You are not playing here. Your cards are at:"))
    return open_hand(request, tables.find(request.place))


@command("tables")
async def list_tables(request: Request, *, database: Database) -> Answer:
    return own_tables(await _tables_of(request, database), "### " + _("Your tables"))


async def _tables_of(request: Request, database: Database) -> list[OwnTable]:
    found = await database.read(storage.tables_of, request.person.id)
    return [OwnTable(view_of_table(table, request.person.id), messages.table) for table, messages in found]


def open_hand(request: Request, live: LiveTable) -> Answer:
    if seating.claim_of(live.table, request.person.id) is None:
        live.table.own_seat(request.person.id)
    return ShowHand()


@button
async def move(request: Request, tap: TurnId, *, tables: Tables, settings: Settings) -> Answer:
    live = tables.find(request.place, tap.table)
    table = live.table
    if table.own_seat(request.person.id) != tap.seat or table.deal is None:
        raise Refusal(N_("That button belongs to another player's hand."))
    turn, chosen, habits = OwnTurn(tap.deal, tap.turn), request.move(tap.action), Habits.of(request.preferences)
    if not tap.sure and table.next_turn(tap.seat) == turn and needs_second_tap(table.view(tap.seat), chosen):
        return ShowHand(confirming=chosen)
    lag = settings.pace_seconds * pace.LAG
    try:
        await live.change(play.by_person, request.person, habits, turn, chosen, request.id, lag)
    except Refusal as refusal:
        return ShowHand(f"⚠️ {refusal}")
    return ShowHand()


@button
async def retired_move(request: Request, tap: RetiredMoveId, *, tables: Tables) -> Answer:
    tables.find(request.place, tap.table).table.own_seat(request.person.id)
    return ShowHand("⚠️ " + _("That button was out of date, so nothing was played. Here is your hand."))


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
