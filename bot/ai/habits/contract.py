"""Normal's habits before the first lead: bids, trump, doubles, the second bid and the single hand."""

from bot.engine import Bid, Call, Hand, Move, Suit, Trump, View
from bot.engine.cards import of_suit, points_in
from bot.engine.scoring import STEPS
from bot.engine.seats import partner_of

# Card points, fitted to what declarers took in self-play.
_BY_LENGTH = (11.0, 12.3, 14.0, 15.7, 17.2)
_TRUMP_WORTH = {"J": 2.5, "9": 1.3, "A": 0.5, "T": 0.5}
_SIDE_JACK = 1.9

_TO_COMPETE = 1.5  # a contract a little too high still beats leaving the opponents an easy one
_JACK_DEFENDS = 1.3  # a jack takes its trick in defence too, so it is less of a reason to compete
_TO_OUTBID_PARTNER = 2.0
_FOR_STEPPED_STAKES = 2  # failing costs more than making pays, so a bid needs this much in hand


def expected_points(cards: Hand, trump: Suit | None, view: View) -> float:
    """What a declarer with these four cards takes about half the time."""
    trumps = of_suit(cards, trump)
    honours = sum(_TRUMP_WORTH.get(card.rank, 0) for card in trumps) + _SIDE_JACK * (_jacks(cards) - _jacks(trumps))
    return _BY_LENGTH[len(trumps)] + honours + view.rules.last_trick_point


def best_suit(view: View) -> Suit:
    return max(Suit, key=lambda suit: expected_points(view.dealt, suit, view))


def bid(view: View) -> Move:
    """The lowest bid, for as long as the cards are worth it."""
    lowest = next(move for move in view.legal if isinstance(move, Bid))
    return lowest if lowest.points <= bid_limit(view) or Call.PASS not in view.legal else Call.PASS


def bid_limit(view: View) -> float:
    """How high these cards are worth bidding now. It takes more to outbid a partner."""
    assert view.seat is not None
    stretch = _TO_COMPETE - _JACK_DEFENDS * _jacks(view.dealt)
    if view.bidder is None:
        stretch = max(stretch, 0)
    elif view.bidder == partner_of(view.seat):
        stretch -= _TO_OUTBID_PARTNER
    return expected_points(view.dealt, best_suit(view), view) + stretch - _caution(view)


def name_trump(view: View) -> Move:
    """The strongest suit, and its lowest card face down, so that the high ones stay in play."""
    suit = best_suit(view)
    if Call.NO_TRUMP in view.legal and _jacks(view.dealt) >= 3:
        return Call.NO_TRUMP
    if Call.SEVENTH_CARD in view.legal and len({card.suit for card in view.dealt}) == 4 and not _jacks(view.dealt):
        return Call.SEVENTH_CARD
    if Trump(suit) in view.legal:
        return Trump(suit)
    return Trump(suit, min(of_suit(view.dealt, suit), key=lambda card: card.strength))


def raise_stake(view: View) -> Move:
    """Double on jacks against a high bid; redouble only with points to spare."""
    call, bid = view.legal[-1], view.bid + _caution(view)
    if call is Call.REDOUBLE:
        mine = view.seat == view.declarer
        sure = expected_points(view.dealt, view.trump, view) >= bid + 3 if mine else _jacks(view.dealt) >= 2
    else:
        sure = bid + 2 * _jacks(view.dealt) >= (21 if call is Call.DOUBLE else 25)
    return call if sure else Call.PASS


def bid_again(view: View) -> Move:
    """Raise only where the stakes rise too, and only on eight cards that should take nearly every point."""
    top = Bid(STEPS[-1])
    if view.rules.stakes == "flat" or top not in view.legal:
        return Call.PASS
    winners = sum(_run(of_suit(view.dealt, suit)) for suit in Suit if suit is not view.trump)
    trumps = of_suit(view.dealt, view.trump)
    if view.seat == view.declarer:
        return top if 2 * (len(trumps) + winners) + points_in(trumps) >= 22 else Call.PASS
    return top if winners >= 7 else Call.PASS


def call_single(view: View) -> Move:
    """Go alone only when every suit is headed by a run that should draw all the cards above the rest."""
    return Call.SINGLE if all(_runs(of_suit(view.dealt, suit)) for suit in Suit) else Call.PASS


def _runs(cards: Hand) -> bool:
    """Whether the unbroken run from the jack is the whole suit, or longer than half of the cards that are out."""
    return _run(cards) == len(cards) or 2 * _run(cards) > 8 - len(cards)


def _run(cards: Hand) -> int:
    """How many cards of one suit run unbroken from the jack."""
    strengths = sorted((card.strength for card in cards), reverse=True)
    return sum(strength == 7 - place for place, strength in enumerate(strengths))


def _caution(view: View) -> int:
    return _FOR_STEPPED_STAKES if view.rules.stakes == "stepped" else 0


def _jacks(cards: Hand) -> int:
    return sum(card.rank == "J" for card in cards)
