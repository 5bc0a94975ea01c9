"""Double, redouble and set, and then the second deal."""

from bot.engine import void_deals
from bot.engine.deal import Deal, Phase
from bot.engine.moves import Call, IllegalMove, Move
from bot.engine.phases import second_bid
from bot.engine.seats import left_of, partner_of
from bot.i18n import N_

STAKES = {Call.DOUBLE: 2, Call.REDOUBLE: 4, Call.SET: 6}
_CALLS = {"off": (), "redouble": (Call.DOUBLE, Call.REDOUBLE), "set": (Call.DOUBLE, Call.REDOUBLE, Call.SET)}


def begin(deal: Deal, declarer: int) -> Deal:
    """Ask the side whose call is next, or go on if the stake can rise no further."""
    call = _next_call(deal)
    if call is None:
        return _second_deal(deal)
    return deal.changed(phase=Phase.DOUBLING, to_move=declarer if call is Call.REDOUBLE else left_of(declarer))


def still_to_answer(deal: Deal, seat: int) -> tuple[int, ...]:
    """The seat to move, and its partner if the partner has not yet declined."""
    assert deal.declarer is not None
    return (seat, partner_of(seat)) if seat in (deal.declarer, left_of(deal.declarer)) else (seat,)


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    call = _next_call(deal)
    assert call is not None
    return (Call.PASS, call)


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    questions: dict[Move | None, str] = {
        Call.DOUBLE: N_("You may only double or pass now."),
        Call.REDOUBLE: N_("You may only redouble or pass now."),
        Call.SET: N_("You may only call set or pass now."),
    }
    return IllegalMove(questions[_next_call(deal)])


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    assert deal.declarer is not None
    if isinstance(move, Call) and move in STAKES:
        return begin(deal.changed(stake=STAKES[move]), deal.declarer)
    others = still_to_answer(deal, seat)[1:]
    return deal.changed(to_move=others[0]) if others else _second_deal(deal)


def _next_call(deal: Deal) -> Call | None:
    return next((call for call in _CALLS[deal.rules.doubling] if STAKES[call] > deal.stake), None)


def _second_deal(deal: Deal) -> Deal:
    hands = tuple(tuple([card for card in hand if card is not deal.trump_card]) for hand in deal.dealt)
    deal = void_deals.after_second_deal(deal.changed(hands=hands))
    return deal if deal.over else second_bid.begin(deal)
