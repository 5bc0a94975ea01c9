"""The private hand: finding and showing it, the tap that makes a move, hints and reactions."""

from bot.features.play.moves import Moves
from bot.i18n import Refusal, _
from bot.tables.play import Stale
from bot.tables.values import OwnTurn, Reaction, SeatClaim
from bot.ui.ids import HintId, ReactionId, RetiredMoveId, TurnId
from bot.ui.request import Answer, Request, ShowHand
from bot.ui.screens.own_tables import own_tables
from bot.ui.words.hints import hint_note

from .routing import button, command


@command("hand")
async def hand(request: Request, *, moves: Moves) -> Answer:
    table = moves.view_if_open(request)
    has_cards = table and (table.seat is not None or table.claim is SeatClaim.JOINING)
    if not has_cards and (elsewhere := await moves.own_tables(request)):
        return own_tables(elsewhere, _("You are not playing here. Your cards are at:"))
    return ShowHand(await moves.open_hand(request))


@button
async def move(request: Request, tap: TurnId, *, moves: Moves) -> Answer:
    turn, chosen = OwnTurn(tap.deal, tap.turn), request.move(tap.action)
    if moves.needs_second_tap(request, tap.table, tap.seat, turn, chosen) and not tap.sure:
        return ShowHand(tap.table, confirming=chosen)
    try:
        await moves.move(request, tap.table, turn, chosen)
    except Refusal as refusal:
        return ShowHand(tap.table, f"⚠️ {refusal}")
    return ShowHand(tap.table)


@button
async def retired_move(request: Request, tap: RetiredMoveId, *, moves: Moves) -> Answer:
    note = "⚠️ " + _("That button was out of date, so nothing was played. Here is your hand.")
    return ShowHand(await moves.open_hand(request, tap.table), note)


@button
async def hint(request: Request, tap: HintId, *, moves: Moves) -> Answer:
    advice = await moves.hint(request, tap.table)
    return ShowHand(tap.table, hint_note(advice, request.preferences.spoken_cards) if advice else f"⚠️ {Stale()}")


@button
async def react(request: Request, tap: ReactionId, *, moves: Moves) -> Answer:
    moves.react(request, tap.table, tap.deal, Reaction(tap.action))
    return ShowHand(tap.table)
