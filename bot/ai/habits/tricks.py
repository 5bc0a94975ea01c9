"""Normal's habits in the play: each card is weighed by what it does for this trick against what it is worth kept."""

from bot.ai.habits.count import Count
from bot.ai.habits.reveal import wants_reveal
from bot.ai.habits.weighing import appeal
from bot.engine import Call, Card, Move, View


def play(view: View) -> Move:
    if Call.PAIR in view.legal:
        return Call.PAIR
    count = Count(view)
    cards = sorted((move for move in view.legal if isinstance(move, Card)), key=lambda card: card.strength)
    if Call.REVEAL in view.legal and (not cards or wants_reveal(count)):
        return Call.REVEAL
    if view.single_hand:
        return _in_single_hand(count, cards)
    if count.best and count.is_ours(view.trick.winner) and count.is_safe(count.best):
        cards = [card for card in cards if not (card.suit is count.trump and count.takes_lead(card))] or cards
    return max(cards, key=lambda card: appeal(count, card))


def _in_single_hand(count: Count, cards: list[Card]) -> Card:
    """Points mean nothing: the caller leads from the top, and one trick is all that the defenders need."""
    if count.best is None:
        return min(cards, key=lambda card: len(count.above(card)))
    return next((card for card in cards if count.takes_lead(card)), cards[0])
