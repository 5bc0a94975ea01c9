"""A beginner: bids on high cards, grabs every trick it can, and does not count what has gone."""

from random import Random

from bot.engine import Bid, Call, Card, Move, Phase, Trump, View
from bot.engine.cards import of_suit, points_in
from bot.engine.seats import partner_of

_NOTICES_PARTNER = 0.6  # how often it sees that its partner is already winning the trick


def choose(view: View, seed: int) -> Move:
    # Seeded by the position too, so that one seed for a whole deal does not repeat one whim.
    whim = Random(f"{seed}:{len(view.turns)}:{view.dealt}")
    if view.phase is Phase.AUCTION:
        return _bid(view, whim)
    if view.phase is Phase.TRUMP:
        return _name_trump(view)
    if view.phase is Phase.TRICKS:
        return _play(view, whim)
    return Call.DOUBLE if Call.DOUBLE in view.legal and points_in(view.dealt) >= 8 else Call.PASS


def _bid(view: View, whim: Random) -> Move:
    lowest = next((move for move in view.legal if isinstance(move, Bid)), None)
    limit = 13 + points_in(view.dealt) * 2 // 3 + whim.randrange(3)
    return lowest if lowest and (lowest.points <= limit or Call.PASS not in view.legal) else Call.PASS


def _name_trump(view: View) -> Move:
    def appeal(choice: Trump) -> tuple[int, int]:
        cards = of_suit(view.dealt, choice.suit)
        return len(cards) + points_in(cards), -choice.card.strength if choice.card else 0

    return max((move for move in view.legal if isinstance(move, Trump)), key=appeal)


def _play(view: View, whim: Random) -> Move:
    assert view.seat is not None
    cards = sorted((move for move in view.legal if isinstance(move, Card)), key=lambda card: card.strength)
    trick = view.trick
    if Call.PAIR in view.legal or not cards:
        return view.legal[0]
    if trick.winner is None:
        return cards[-1] if cards[-1].points >= 2 else whim.choice(cards)
    if trick.winner == partner_of(view.seat) and whim.random() < _NOTICES_PARTNER:
        return cards[0]
    if Call.REVEAL in view.legal:
        return Call.REVEAL
    best = trick.cards[trick.seats.index(trick.winner)]
    higher = [card for card in of_suit(cards, best.suit) if card.strength > best.strength]
    trumps = of_suit(cards, view.trump) if view.reveal and best.suit is not view.trump else ()
    return higher[-1] if higher else (trumps or cards)[0]
