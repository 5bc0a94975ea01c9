"""Normal's habits before the first lead: bids, trump, doubles and the single hand."""

from bot.engine import Bid, Call, Hand, Move, Suit, Trump, View
from bot.engine.cards import of_suit
from bot.engine.seats import partner_of

_BASE = 12.0
_TRUMP_WORTH = {"J": 3.0, "9": 2.2, "A": 1.8, "T": 1.7, "K": 1.5, "Q": 1.5, "8": 1.4, "7": 1.4}
_SIDE_WORTH = {"J": 1.6, "9": 0.4}


def expected_points(cards: Hand, trump: Suit | None, view: View) -> float:
    """What a declarer with these four cards takes about half the time."""
    worth = sum((_TRUMP_WORTH if card.suit is trump else _SIDE_WORTH).get(card.rank, 0) for card in cards)
    return _BASE + worth + view.rules.last_trick_point / 2


def best_suit(view: View) -> Suit:
    return max(Suit, key=lambda suit: expected_points(view.dealt, suit, view))


def bid(view: View) -> Move:
    """The lowest bid, for as long as the cards are worth it. It takes more to outbid a partner."""
    assert view.seat is not None
    lowest = next(move for move in view.legal if isinstance(move, Bid))
    limit = expected_points(view.dealt, best_suit(view), view)
    if view.bidder == partner_of(view.seat):
        limit -= 2
    return lowest if lowest.points <= limit or Call.PASS not in view.legal else Call.PASS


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
    call = view.legal[-1]
    if call is Call.REDOUBLE:
        mine = view.seat == view.declarer
        sure = expected_points(view.dealt, view.trump, view) >= view.bid + 3 if mine else _jacks(view.dealt) >= 2
    else:
        sure = view.bid + 2 * _jacks(view.dealt) >= (22 if call is Call.DOUBLE else 25)
    return call if sure else Call.PASS


def call_single(view: View) -> Move:
    """Go alone only when every suit is headed by a run that should draw all the cards above the rest."""
    return Call.SINGLE if all(_runs(of_suit(view.dealt, suit)) for suit in Suit) else Call.PASS


def _runs(cards: Hand) -> bool:
    run = sum(card.strength >= 8 - len(cards) for card in cards if _unbroken(card.strength, cards))
    return run == len(cards) or 2 * run >= 8 - len(cards) + 1


def _unbroken(strength: int, cards: Hand) -> bool:
    return sum(card.strength >= strength for card in cards) == 8 - strength


def _jacks(cards: Hand) -> int:
    return sum(card.rank == "J" for card in cards)
