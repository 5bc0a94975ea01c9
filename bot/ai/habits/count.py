"""What a player who counts cards can tell from their own view."""

from math import prod

from bot.engine import DECK, Card, Hand, Suit, View
from bot.engine.cards import of_suit
from bot.engine.rules import MAX_BID
from bot.engine.scoring import last_trick_bonus
from bot.engine.seats import SEATS, left_of, partner_of, side_of

_SUITS = {suit: of_suit(DECK, suit) for suit in Suit}
_DECLARERS_PULL = 2.0  # how much likelier the declarer is than another player to hold an unseen trump
_PARTNER_SAVES = 0.75  # of the tricks that a partner is able to
_HAS_UNKNOWN_TRUMP = 0.6  # the chance that a player out of the suit led can trump, while we do not know the suit


class CardCount:
    """The cards still out, who has run out of what, and the rough odds that follow."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.trump = view.trump if view.reveal else None  # the suit that trumps now
        trick, tricks = view.trick, (*view.tricks, view.trick)
        self.best = None if trick.winner is None else trick.cards[trick.seats.index(trick.winner)]
        self.still_to_play = [
            seat
            for seat in (left_of(self.seat, places) for places in (1, 2, 3))
            if seat not in trick.seats and not (view.single_hand and partner_of(seat) == view.declarer)
        ]
        seen = {*view.dealt, *(card for each in tricks for card in each.cards)}
        self.unseen = {suit: tuple([card for card in cards if card not in seen]) for suit, cards in _SUITS.items()}
        self._voids = {
            (seat, each.cards[0].suit)
            for each in tricks
            for seat, card in zip(each.seats, each.cards, strict=True)
            if card.suit is not each.cards[0].suit
        }
        self._opponents = (left_of(self.seat), left_of(self.seat, 3))
        self._shares: dict[Suit, list[float]] = {}

    def is_ours(self, seat: int | None) -> bool:
        return seat is not None and side_of(seat) == side_of(self.seat)

    def needed(self, *, ours: bool) -> int:
        """The points that our side, or theirs, still needs to win the deal."""
        view = self.view
        declaring = self.is_ours(view.declarer) == ours
        goal = view.target if declaring else MAX_BID + last_trick_bonus(view.rules) - view.target + 1
        return goal - view.points[side_of(self.seat if ours else self._opponents[0])]

    def above(self, card: Card) -> Hand:
        """The unseen cards of its suit that beat this one."""
        return tuple([other for other in self.unseen[card.suit] if other.strength > card.strength])

    def takes_lead(self, card: Card) -> bool:
        """Whether this card, played now, would be the best in the trick so far."""
        best = self.best
        return best is None or (card.strength > best.strength if card.suit is best.suit else card.suit is self.trump)

    def is_safe(self, best: Card) -> bool:
        """Whether it is certain that no opponent still to play can take the trick from this card."""
        if self.still_to_play and self._discard_may_become_trump():
            return False
        return not any(self._can_take(seat, best) for seat in self.still_to_play if not self.is_ours(seat))

    def chance_with(self, card: Card | None) -> float:
        """The rough chance that our side takes the trick if we play this card; with None, one that changes nothing."""
        takes = card is not None and self.takes_lead(card)
        best = card if takes else self.best
        assert best is not None
        chance = float(takes or self.is_ours(self.view.trick.winner))
        for seat in self.still_to_play:
            able = self._can_take(seat, best)
            chance = chance + (1 - chance) * able * _PARTNER_SAVES if self.is_ours(seat) else chance * (1 - able)
        return chance

    def opponents_hold_trump(self) -> float:
        if self.view.trump is None:
            return float(not self.view.knows_trump)
        return 1 - prod(1 - self.holds_any(seat, self.unseen[self.view.trump]) for seat in self._opponents)

    def may_be_trumped(self, suit: Suit) -> float:
        """The rough chance that an opponent could trump a lead of this suit."""
        both_follow = prod(self.holds_any(seat, self.unseen[suit]) for seat in self._opponents)
        return (1 - both_follow) * self.opponents_hold_trump()

    def _can_take(self, seat: int, best: Card) -> float:
        """The rough chance that this seat is able to take the trick from `best`. It is 0 only if that is certain."""
        led = (self.view.trick.cards or (best,))[0].suit
        void = 1 - self.holds_any(seat, self.unseen[led])
        higher = self.holds_any(seat, self.above(best))
        if best.suit is not led:
            return void * higher
        return min(1, higher + void * self._can_trump(seat, led))

    def _discard_may_become_trump(self) -> bool:
        view, trick = self.view, self.view.trick
        if view.reveal or view.single_hand or not view.rules.early_trumps:
            return False
        played = zip(trick.seats, trick.cards, strict=True)
        return any(card.suit is not trick.cards[0].suit and not self.is_ours(seat) for seat, card in played)

    def _can_trump(self, seat: int, led: Suit) -> float:
        view = self.view
        if not view.knows_trump:
            return _HAS_UNKNOWN_TRUMP
        if view.trump is None or view.trump is led:
            return 0.0
        return self.holds_any(seat, self.unseen[view.trump])

    def holds_any(self, seat: int, cards: Hand) -> float:
        """The chance that this seat holds one of these unseen cards, which are all of one suit."""
        turned_up = self.view.trump_card in cards  # everyone saw it go back to the declarer
        if turned_up and seat == self.view.declarer:
            return 1.0
        return 1 - (1 - self._share(seat, cards[0].suit)) ** (len(cards) - turned_up) if cards else 0.0

    def _share(self, seat: int, suit: Suit) -> float:
        """The chance that a given unseen card of this suit is with this seat."""
        if suit not in self._shares:
            room = [self._room(each, suit) for each in SEATS]
            self._shares[suit] = [each and each / sum(room) for each in room]
        return self._shares[suit][seat]

    def _room(self, seat: int, suit: Suit) -> float:
        view = self.view
        # A declarer who has shown out of a suit may yet have a card of it face down.
        face_down = seat == view.declarer and not view.knows_trump
        if seat == self.seat or ((seat, suit) in self._voids and not face_down):
            return 0.0
        if (seat, suit) in self._voids:
            return 0.01
        cards_left = 8 - len(view.tricks) - (seat in view.trick.seats)
        return cards_left * (_DECLARERS_PULL if seat == view.declarer and suit is view.trump else 1.0)
