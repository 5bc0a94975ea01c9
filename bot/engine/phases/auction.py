"""The auction, on four cards: round the table, or as a duel between two players at a time."""

from bot.engine.deal import Deal, Phase, VoidReason
from bot.engine.moves import Bid, Call, IllegalMove, Move
from bot.engine.rules import MAX_BID
from bot.engine.seats import ROUND_AFTER, partner_of
from bot.i18n import N_

OVER_PARTNER = 20

_BIDS = tuple(Bid(points) for points in range(MAX_BID + 1))


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    bids = bids_from(_lowest_bid(deal, seat))
    return bids if _duty_to_bid(deal) else (Call.PASS, *bids)


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    duty = _duty_to_bid(deal)
    if move is Call.PASS and duty:
        return IllegalMove(duty)
    if not isinstance(move, Bid):
        return IllegalMove(N_("The auction is still open: bid or pass."))
    lowest = _lowest_bid(deal, seat)
    if move.points > MAX_BID or lowest > MAX_BID:
        return too_high()
    if duty:
        return IllegalMove(N_("You must bid at least {lowest}."), lowest=lowest)
    if _is_over_partner(deal, seat):
        return IllegalMove(N_("Your partner holds the bid, so yours must be {lowest} or more."), lowest=lowest)
    return IllegalMove(N_("You must bid at least {lowest}, or pass."), lowest=lowest)


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    if not isinstance(move, Bid):
        deal = deal.changed(passed=deal.passed | {seat})
    elif deal.rules.auction == "open":  # a new bid lets everyone speak again
        deal = deal.changed(bid=move.points, bidder=seat, passed=frozenset())
    else:
        deal = deal.changed(bid=move.points, bidder=seat)
    speakers = _speakers(deal)
    if not speakers:
        return deal.thrown_in(VoidReason.ALL_PASSED)
    if speakers == [deal.bidder]:
        return deal.changed(phase=Phase.TRUMP, to_move=deal.bidder, declarer=deal.bidder, target=deal.bid)
    if _is_duel(deal):
        return deal.changed(to_move=speakers[1] if speakers[0] == deal.bidder else speakers[0])
    return deal.changed(to_move=min(speakers, key=ROUND_AFTER[seat].index))


def bids_from(lowest: int) -> tuple[Bid, ...]:
    return _BIDS[lowest:]


def too_high() -> IllegalMove:
    return IllegalMove(N_("No bid can be higher than {highest}."), highest=MAX_BID)


def _speakers(deal: Deal) -> list[int]:
    """Those who have not passed, from the dealer's left. A duel is between the first two."""
    return [seat for seat in ROUND_AFTER[deal.dealer] if seat not in deal.passed]


def _is_duel(deal: Deal) -> bool:
    return deal.rules.auction == "duel"


def _is_over_partner(deal: Deal, seat: int) -> bool:
    """Whether it is the partner's bid that makes this seat start at 20."""
    return deal.rules.over_partner == "twenty" and deal.bidder == partner_of(seat) and deal.bid < OVER_PARTNER


def _lowest_bid(deal: Deal, seat: int) -> int:
    if deal.bidder is None:
        return deal.rules.min_bid
    if _is_over_partner(deal, seat):
        return OVER_PARTNER
    may_hold = _is_duel(deal) and seat == _speakers(deal)[0]
    return deal.bid if may_hold else deal.bid + 1


def _duty_to_bid(deal: Deal) -> str | None:
    """Why the seat to move may not pass, if it may not."""
    if deal.rules.all_pass == "dealer_bids" and len(deal.passed) == 3:
        return N_("The other three have passed, so the dealer must bid.")
    if deal.rules.all_pass == "opener_bids" and deal.bidder is None:
        return N_("You speak first, so you must open the bidding.")
    return None
