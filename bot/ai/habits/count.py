"""What a player who counts cards can tell from their own view."""

from collections.abc import Iterable
from math import prod

from bot.engine import DECK, Card, Hand, Suit, View
from bot.engine.cards import of_suit
from bot.engine.seats import SEATS, left_of, partner_of, side_of

_DECLARERS_PULL = 2.0  # how much likelier the declarer is than another player to hold an unseen trump


class Count:
    """The cards still out, who has run out of what, and the rough odds that follow."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.trump = view.trump if view.reveal else None  # the suit that trumps now
        tricks = (*view.tricks, view.trick)
        seen = {*view.dealt, *(card for trick in tricks for card in trick.cards)}
        self.unseen = {suit: tuple(card for card in of_suit(DECK, suit) if card not in seen) for suit in Suit}
        self.voids = {
            (seat, trick.cards[0].suit)
            for trick in tricks
            for seat, card in zip(trick.seats, trick.cards, strict=True)
            if card.suit is not trick.cards[0].suit
        }
        if view.trump_card in self.unseen.get(view.trump, ()):  # type: ignore[arg-type]
            self.voids.discard((view.declarer, view.trump))  # type: ignore[arg-type]

    def is_ours(self, seat: int | None) -> bool:
        return seat is not None and side_of(seat) == side_of(self.seat)

    def still_to_play(self) -> list[int]:
        """The seats that play to this trick after us."""
        seats = [left_of(self.seat, places) for places in (1, 2, 3)]
        playing = [seat for seat in seats if not (self.view.single_hand and partner_of(seat) == self.view.declarer)]
        return [seat for seat in playing if seat not in self.view.trick.seats]

    def above(self, card: Card) -> Hand:
        """The unseen cards of its suit that beat this one."""
        return tuple(other for other in self.unseen[card.suit] if other.strength > card.strength)

    def is_master(self, card: Card) -> bool:
        return not self.above(card)

    def beats(self, card: Card, best: Card | None) -> bool:
        """Whether this card, played now, takes the trick from the best card in it."""
        return best is None or (card.strength > best.strength if card.suit is best.suit else card.suit is self.trump)

    def best_card(self) -> Card | None:
        trick = self.view.trick
        return None if trick.winner is None else trick.cards[trick.seats.index(trick.winner)]

    def holds_any(self, seat: int, cards: Iterable[Card]) -> float:
        """The chance that this seat holds one of these unseen cards."""
        return 1 - prod(1 - self._holds(seat, card) for card in cards)

    def takes_from(self, seat: int, best: Card, led: Suit) -> float:
        """The chance that this seat is able to take a trick that `best` is winning."""
        void = 1 - self.holds_any(seat, self.unseen[led])
        higher = self.holds_any(seat, self.above(best))
        if best.suit is not led:
            return void * higher
        return higher + void * self._has_trump(seat, led)

    def _has_trump(self, seat: int, led: Suit) -> float:
        view = self.view
        if not view.knows_trump:
            return 0.8
        if view.trump is None or view.trump is led:
            return 0.0
        return self.holds_any(seat, self.unseen[view.trump])

    def _holds(self, seat: int, card: Card) -> float:
        if card is self.view.trump_card:
            return float(seat == self.view.declarer)
        room = {other: self._room(other, card.suit) for other in SEATS if other != self.seat}
        return room[seat] and room[seat] / sum(room.values())

    def _room(self, seat: int, suit: Suit) -> float:
        view = self.view
        if (seat, suit) in self.voids:
            return 0.0
        cards_left = 8 - len(view.tricks) - (seat in view.trick.seats)
        return cards_left * (_DECLARERS_PULL if seat == view.declarer and suit is view.trump else 1.0)
