"""Which card takes a trick."""

from bot.engine.cards import Hand
from bot.engine.deal import Deal


def winner_of(deal: Deal, cards: Hand) -> int:
    """The position of the best of these cards, were they the current trick."""
    first_trump = _trumps_count_from(deal)
    led = cards[0].suit
    best, best_power = 0, -1
    for position, card in enumerate(cards):
        if card.suit is led:
            power = card.strength
        elif card.suit is deal.trump and position >= first_trump:
            power = 8 + card.strength
        else:
            continue
        if power > best_power:
            best, best_power = position, power
    return best


def _trumps_count_from(deal: Deal) -> int:
    """A trump-suit card played before this position in the current trick is only a discard."""
    if deal.reveal is None:
        return 4
    if deal.reveal.trick < len(deal.tricks) or deal.rules.early_trumps:
        return 0
    return deal.reveal.position
