"""Normal's habits before the first lead: bids, trump, doubles, the second bid and the single hand."""

from bot.ai.habits.style import SOUND, Style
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


def bid(view: View, style: Style) -> Move:
    """The lowest bid, or the style's jump, for as long as the cards are worth it. It never jumps over a partner."""
    assert view.seat is not None
    bids, limit = [move for move in view.legal if isinstance(move, Bid)], bid_limit(view, style)
    jump = 0 if view.bidder == partner_of(view.seat) else style.jump
    worth_it = [each for each in bids[: 1 + jump] if each.points <= limit]
    return worth_it[-1] if worth_it else Call.PASS if Call.PASS in view.legal else bids[0]


def bid_limit(view: View, style: Style = SOUND) -> float:
    """How high these cards are worth bidding now. It takes more to outbid a partner."""
    assert view.seat is not None
    stretch = _TO_COMPETE - _JACK_DEFENDS * _jacks(view.dealt)
    mood = style.daring + style.hunch * _whim(view.dealt)
    if view.bidder is None:
        stretch = max(stretch, 0)
    elif view.bidder == partner_of(view.seat):
        stretch, mood = stretch - _TO_OUTBID_PARTNER, min(mood, 0)
    return expected_points(view.dealt, best_suit(view), view) + stretch + mood - _caution(view)


def name_trump(view: View, style: Style) -> Move:
    """The strongest suit, and its lowest card face down, so that the high ones stay in play."""
    suit = best_suit(view)
    if Call.NO_TRUMP in view.legal and _jacks(view.dealt) >= 3:
        return Call.NO_TRUMP
    shapeless = len({card.suit for card in view.dealt}) == 4 and not _jacks(view.dealt)
    if Call.SEVENTH_CARD in view.legal and (shapeless or expected_points(view.dealt, suit, view) < style.seventh_card):
        return Call.SEVENTH_CARD
    if Trump(suit) in view.legal:
        return Trump(suit)
    return Trump(suit, min(of_suit(view.dealt, suit), key=lambda card: card.strength))


def raise_stake(view: View, style: Style) -> Move:
    """Double on jacks against a high bid; redouble only with points to spare."""
    call, bid = view.legal[-1], view.bid + _caution(view)
    if call is Call.REDOUBLE:
        mine = view.seat == view.declarer
        spare = expected_points(view.dealt, view.trump, view) - bid - 3 if mine else 2 * _jacks(view.dealt) - 4
    else:
        spare = bid + 2 * _jacks(view.dealt) - (21 if call is Call.DOUBLE else 25)
    return call if spare + style.raising >= 0 else Call.PASS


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


def _whim(cards: Hand) -> float:
    """From -1 to 1. It depends on the cards, so that it lasts through an auction, but not on how good they are."""
    return sum(card.index for card in cards) % 5 / 2 - 1
