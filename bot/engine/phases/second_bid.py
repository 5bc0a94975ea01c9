"""The second bid: with all eight cards, the declarer and then the partner may raise the bid to 24 or more."""

from bot.engine.deal import Deal, Phase
from bot.engine.moves import Bid, Call, IllegalMove, Move
from bot.engine.phases import auction, single_hand
from bot.engine.rules import MAX_BID
from bot.engine.seats import partner_of
from bot.i18n import N_

LOWEST = 24


def begin(deal: Deal) -> Deal:
    if deal.rules.second_bid and deal.stake == 1 and deal.bid < MAX_BID:
        return deal.changed(phase=Phase.SECOND_BID, to_move=deal.declarer)
    return single_hand.begin(deal)


def still_to_answer(deal: Deal, seat: int) -> tuple[int, ...]:
    return (seat, partner_of(seat)) if seat == deal.declarer else (seat,)


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    return (Call.PASS, *auction.bids_from(_lowest_bid(deal)))


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    if isinstance(move, Bid) and move.points > MAX_BID:
        return auction.too_high()
    return IllegalMove(N_("You may only raise the bid to {lowest} or more, or pass."), lowest=_lowest_bid(deal))


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    if isinstance(move, Bid):
        deal = deal.changed(bid=move.points, target=move.points)
    if seat == deal.declarer and deal.bid < MAX_BID:
        return deal.changed(to_move=partner_of(seat))
    return single_hand.begin(deal)


def _lowest_bid(deal: Deal) -> int:
    return max(LOWEST, deal.bid + 1)
