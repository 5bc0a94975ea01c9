"""The solver's open cards, and what it can tell from them at a glance: sure points, and which card to try first."""

from bot.ai.kernel import bits
from bot.ai.kernel.position import Position


class OpenCards:
    """All four hands. The numbers in a card's promise were tuned for the fewest nodes, and change no answer."""

    def __init__(self) -> None:
        self.hands = [0] * 4
        self.order = [0] * 256  # by trick and seat, eight cards, each with its promise in the bits above it
        self.killers = [0] * 32  # by trick and seat, the last lead that worked

    def lay_out(self, p: Position) -> None:
        for seat in range(4):
            self.hands[seat] = p.hands[seat]
        self.gone, self.tricks, self.trumps, self.revealed = p.gone, p.tricks, bits.suit(p.trump), p.revealed

    def held(self, p: Position, seat: int) -> int:
        """The seat's cards, with one that lies face down."""
        return self.hands[seat] | (p.face_down if seat == p.declarer and not self.revealed else 0)

    def is_sure_of(self, p: Position, side: int, leader: int, points: int) -> bool:
        """Whether this side has so many points in its top trumps, and what it can cash if it is on lead."""
        trumps = self.trumps & ~self.gone  # hidden or not, since their holder can ask before ruffing
        held = trumps & (self.held(p, side) | self.held(p, side + 2))
        tops = _tops(held, trumps ^ held)
        lacking = points - bits.points(tops)
        if lacking <= 0 or leader & 1 != side:
            return lacking <= 0
        if lacking <= 8 and bits.points(tops | self._crossing(p, leader)) >= points:
            return True
        return bits.points(tops | self._cashable(p, leader)) >= points

    def order_leads(self, seat: int, cards: int) -> int:
        """Winners first, and leads that leave few replies. Gives the number of cards."""
        left, right = (seat + 1) & 3, (seat + 3) & 3
        size = 0
        for index in range(4):
            led = bits.suit(index)
            if not cards & led:
                continue
            theirs, partners = max(self._power(left, led), self._power(right, led)), self._power(seat ^ 2, led)
            base = 900 - self._replies(left, led) - self._replies(right, led)
            if led == self.trumps:
                base -= 25
            while cards & led:
                card = bits.first(cards)
                cards &= cards - 1
                promise = base + (15 if card == self.killers[4 * self.tricks + seat] else 0)
                if 8 - (card & 7) > theirs:
                    promise += 60 + 10 * bits.worth(card)
                elif partners > theirs:
                    promise += 50 + 16 * bits.worth(card)
                else:
                    promise += (20 if theirs > 8 else 0) - 2 * bits.worth(card)
                self._insert(seat, size, promise, card)
                size += 1
        return size

    def order_follows(self, seat: int, played: int, led: int, cards: int, beating: int, best: int, winner: int) -> int:
        """Points first on a trick that looks ours, and the cheapest card first on one that does not."""
        power = (8 if led >> best & 1 else 16) - (best & 7)
        ours = power if winner == seat ^ 2 else 0
        theirs = max(power - ours, self._power((seat + 1) & 3, led) if played < 3 else 0)
        if played == 1:
            ours = self._power(seat ^ 2, led)
        size = 0
        while cards:
            card = bits.first(cards)
            cards &= cards - 1
            own = (8 if led >> card & 1 else 16) - (card & 7) if beating >> card & 1 else 0
            promise = 300 - (card & 7)
            if not led >> card & 1:
                promise -= 2 * bits.length(bits.holding(self.hands[seat], card >> 3))
                promise -= 80 if self.trumps >> card & 1 else 0
            if max(own, ours) > theirs:
                promise += 100 + (4 if self.trumps >> card & 1 else 10) * bits.worth(card)
                promise -= 0 if bits.above(card) & ~self.gone & ~bits.bit(best) else 20
            else:
                promise += (10 if own else 0) - 28 * bits.worth(card)
            self._insert(seat, size, promise, card)
            size += 1
        return size

    def _cashable(self, p: Position, leader: int) -> int:
        """Cards that the leader wins by leading winners, trumps first, against the lowest replies."""
        partner = self.held(p, leader ^ 2)
        left, right = self.held(p, (leader + 1) & 3), self.held(p, (leader + 3) & 3)
        won = 0
        for step in range(0 if self.revealed else 1, 4):
            suit = bits.suit((p.trump + step) & 3)
            mine = self.hands[leader] & suit
            while mine:
                others = (left | right | partner) & suit
                if others and not _tops(mine, others) & bits.in_every_suit(0x0F):
                    break
                ruffers = (0 if left & suit else left) | (0 if right & suit else right)
                ruffers |= 0 if partner & suit else partner
                if ruffers & self.trumps:
                    break
                thrown = _lowest(left & suit) | _lowest(right & suit) | _highest(partner & suit)
                won |= thrown | _highest(mine)
                mine &= mine - 1
                left, right, partner = left & ~thrown, right & ~thrown, partner & ~thrown
        return won

    def _crossing(self, p: Position, leader: int) -> int:
        """Cards won in the best single trick in which the partner takes the lead, with a top card or a safe ruff."""
        partner, left, right = self.hands[leader ^ 2], self.hands[(leader + 1) & 3], self.hands[(leader + 3) & 3]
        best = 0
        for index in range(4):
            suit = bits.suit(index)
            mine = self.hands[leader] & suit
            if not (mine and left & suit and right & suit) or (suit == self.trumps and not self.revealed):
                continue
            if partner & suit:
                taker = _tops(partner & suit, (left | right) & suit) & bits.in_every_suit(0x0F)
            else:
                taker = partner & self.trumps
            if taker:
                won = _highest(mine) | _highest(taker) | _lowest(left & suit) | _lowest(right & suit)
                if bits.points(won) > bits.points(best):
                    best = won
        return best

    def _power(self, seat: int, led: int) -> int:
        """The strongest card this seat could put on a trick: 1 to 8 in the suit led, 9 to 16 as a ruff."""
        hand = self.hands[seat]
        if hand & led:
            return 8 - (bits.first(hand & led) & 7)
        return 16 - (bits.first(hand & self.trumps) & 7) if hand & self.trumps else 0

    def _replies(self, seat: int, led: int) -> int:
        if self.hands[seat] & led:
            return 10 * bits.count(bits.distinct(self.hands[seat] & led, self.gone))
        return 78 - 5 * self.tricks + (0 if self.revealed else 10)

    def _insert(self, seat: int, size: int, promise: int, card: int) -> None:
        start = 32 * self.tricks + 8 * seat
        place, entry = start + size, promise << 5 | card
        while place > start and self.order[place - 1] < entry:
            self.order[place] = self.order[place - 1]
            place -= 1
        self.order[place] = entry


def _tops(mine: int, others: int) -> int:
    """Within one suit, those of my cards that are above all the others."""
    return mine & ~others & others - 1


def _highest(cards: int) -> int:
    return cards & ~(cards - 1)


def _lowest(cards: int) -> int:
    return bits.bit(bits.last(cards)) if cards else 0
