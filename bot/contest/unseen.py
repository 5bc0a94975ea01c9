"""Whether the cards that a request does not show can lie anywhere at all."""

from itertools import combinations

from bot.engine import DECK, Card, Deal, legal_moves
from bot.engine.deal import Turn
from bot.engine.seats import SEATS, with_seat


class Unseen:
    """Who could still hold each card that the asker has not seen."""

    def __init__(self, deal: Deal, asker: int) -> None:
        self._others = [seat for seat in SEATS if seat != asker]
        seen = {card for hand in deal.dealt for card in hand}
        self._holders = {card: set(self._others) for card in DECK if card not in seen}

    def note(self, deal: Deal, turn: Turn) -> None:
        """Rule out each card that would have made this move illegal."""
        seat, move = turn
        if not isinstance(move, Card) or not deal.trick.cards or move.suit is deal.trick.cards[0].suit:
            return
        for card, holders in self._holders.items():
            if seat in holders:
                hands = with_seat(deal.hands, seat, (*deal.hands[seat], card))
                if move not in legal_moves(deal._replace(hands=hands)):
                    holders.remove(seat)

    def can_be_dealt(self, deal: Deal) -> bool:
        """Hall's condition: no group of players is the only home of more cards than it has room for."""
        groups = (set(group) for size in range(4) for group in combinations(self._others, size))
        return all(
            sum(holders <= group for holders in self._holders.values())
            <= sum(8 - len(deal.dealt[seat]) for seat in group)
            for group in groups
        )
