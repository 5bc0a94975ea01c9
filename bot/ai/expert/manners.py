"""What a partner expects, which decides between moves that are about equally good."""

from bot.engine import Card, Move, Phase, View
from bot.engine.seats import partner_of

# In deals won, and so small that they yield to any real difference.
_POINT = 0.0015
_RANK = 0.0002
_RUFFING_PARTNER = 0.004


def courtesy(view: View, move: Move) -> float:
    """Points for our tricks and none for theirs, no trump on a partner's card, and otherwise the cheapest card."""
    if view.phase is not Phase.TRICKS or not isinstance(move, Card) or view.trick.winner is None:
        return 0.0
    assert view.seat is not None
    best = view.trick.cards[view.trick.seats.index(view.trick.winner)]
    ruffs = view.reveal is not None and move.suit is view.trump and best.suit is not view.trump
    takes = ruffs or (move.suit is best.suit and move.strength > best.strength)
    cheapness = -_RANK * move.strength
    if view.trick.winner != partner_of(view.seat):
        return cheapness if takes else cheapness - _POINT * move.points
    if ruffs:
        return cheapness - _RUFFING_PARTNER
    return cheapness + _POINT * move.points if len(view.trick.cards) == 3 and not takes else cheapness
