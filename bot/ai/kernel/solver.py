"""Make or fail with every card open, the hidden trump included: alpha-beta on a yes-or-no question."""

from array import array

from bot.ai.kernel import bits, codes
from bot.ai.kernel.position import Position


class Solver:
    """Keeps its own, smaller state, since it visits far more positions than anything else. Not for single hands.

    The `need` passed down is the points that the declarers still lack, and `p` is there for its rules.
    """

    def __init__(self) -> None:
        self.hands = [0] * 4
        self.trick = [0] * 32  # by trick and seat
        self.order = [0] * 256  # by trick and seat, eight cards, each with its promise above it
        self.table = array("Q", bytes(8 * 16384))  # at the start of a trick: the key, the bounds on `need`, a good lead
        self.nodes = self.age = 0

    def outcome(self, p: Position) -> int:
        """How the deal ends when both sides play perfectly."""
        if p.over():
            return p.outcome()
        if self._makes(p, False):
            return codes.MADE
        if p.needs_reveal and not p.revealed and self._makes(p, True):
            return codes.VOID
        return codes.FAILED

    def _makes(self, p: Position, void_will_do: bool) -> bool:
        self.age += 1
        self.side, self.trumps, self.revealed = p.declarer & 1, bits.suit(p.trump), p.revealed
        self.void_will_do, self.sides_with_trick = void_will_do, p.sides_with_trick
        self.gone, self.tricks, self.pair_holder = p.gone, p.tricks, codes.NOBODY
        self.pair = self.trumps & bits.in_every_suit(0x30)
        for seat in range(4):
            self.hands[seat] = p.hands[seat]
            self.trick[4 * p.tricks + seat] = p.latest[seat]
            hand = p.hands[seat] | (p.face_down if seat == p.declarer and not p.revealed else 0)
            if p.allows_pair and not p.pair_declared and self.pair and hand & self.pair == self.pair:
                self.pair_holder, self.pair_shift = seat, p.target_after_pair(seat) - p.target
        need = p.target - p.points[self.side]
        if not p.played:
            return self._new_trick(p, p.seat, need)
        return self._turn(p, p.seat, p.table, p.best, p.winner, need, p.just_asked)

    def _new_trick(self, p: Position, leader: int, need: int) -> bool:
        left = bits.cards_in(~self.gone)
        most = bits.points(left) + (p.last_trick_point if left else 0)
        least = 0
        trumps = left & self.trumps if self.revealed else 0
        if trumps:  # the top trumps of one side are sure to be won by it
            ours = trumps & (self.hands[self.side] | self.hands[self.side + 2])
            theirs = trumps ^ ours
            least = bits.points(ours & (theirs & ~theirs + 1) - 1)
            most -= bits.points(theirs & (ours & ~ours + 1) - 1)
        shift = self.pair_shift if left and self.pair_holder != codes.NOBODY else 0
        may_be_void = p.needs_reveal and not self.revealed
        if need + max(shift, 0) <= least and (self.void_will_do or not may_be_void):
            return True
        if need + min(shift, 0) > most and not (self.void_will_do and may_be_void):
            return False
        if not left:
            return self.void_will_do
        state = (4 + self.sides_with_trick if self.pair_holder != codes.NOBODY else 0) * 8 + leader * 2 + self.revealed
        key = left << 6 | state
        slot = 2 * bits.scaled(bits.stirred(key), 8192)
        enough, too_much, good_lead = 0, 127, 32  # the bounds are on `need + 30`, to keep them positive
        if self.table[slot] == key and self.table[slot + 1] >> 20 == self.age:
            entry = self.table[slot + 1]
            enough, too_much, good_lead = entry & 127, entry >> 7 & 127, entry >> 14 & 63
            if need + 30 <= enough or need + 30 >= too_much:
                return need + 30 <= enough
        lead = self._lead(p, leader, need, good_lead)
        made = (lead >= 0) == (leader & 1 == self.side)
        self.table[slot] = key
        self.table[slot + 1] = (
            self.age << 20
            | (lead if lead >= 0 else good_lead) << 14
            | (too_much if made else need + 30) << 7
            | (need + 30 if made else enough)
        )
        return made

    def _lead(self, p: Position, seat: int, need: int, good_lead: int) -> int:
        """A lead that gets the leader's side its way, or -1."""
        holder, hand = self.pair_holder, self.hands[seat]
        wish = seat & 1 == self.side
        if not hand:
            return 32 if self._ask(p, seat, 0, 0, seat, need) == wish else -1
        if self._declares_pair(p, seat, 0):
            need += self.pair_shift
            self.pair_holder = codes.NOBODY
        if not self.revealed and (p.bans_everyone or (p.bans_declarer and seat == p.declarer)):
            hand = hand & ~self.trumps or hand
        cards = bits.distinct(hand, self.gone)
        start, size = 32 * self.tricks + 8 * seat, 0
        while cards:
            card = bits.first(cards)
            cards &= cards - 1
            self._insert(start, size, 999 if card == good_lead else self._lead_promise(seat, card), card)
            size += 1
        found = -1
        for place in range(size):
            card = self.order[start + place] & 31
            if self._after(p, seat, card, 0, card, seat, need) == wish:
                found = card
                break
        self.pair_holder = holder
        return found

    def _turn(self, p: Position, seat: int, table: int, best: int, winner: int, need: int, asked: bool) -> bool:
        """Whether the contract is made, with `seat` to add a card to those on the table."""
        played = bits.count(table)
        wish = seat & 1 == self.side
        led = bits.suit(self.trick[4 * self.tricks + ((seat - played) & 3)] >> 3)
        hand, holder = self.hands[seat], self.pair_holder
        if self._declares_pair(p, seat, played):
            need += self.pair_shift
            self.pair_holder = codes.NOBODY
        beating = bits.above(best) | (self.trumps if self.revealed and not self.trumps >> best & 1 else 0)
        cards = hand & led
        may_ask = not cards and not self.revealed
        if may_ask and (p.must_ask or not hand):
            return self._ask(p, seat, table, best, winner, need)
        if not cards:
            cards = hand
            if asked and p.must_trump and hand & self.trumps:
                cards &= self.trumps
                if p.must_overtrump and winner != seat ^ 2:
                    cards = cards & beating or cards
        asks_first = may_ask and hand & self.trumps != 0
        if asks_first and self._ask(p, seat, table, best, winner, need) == wish:
            return wish

        cards = bits.distinct(cards, self.gone | table & ~bits.bit(best) if self.revealed else self.gone)
        start, size = 32 * self.tricks + 8 * seat, 1
        if cards & cards - 1:
            size = self._order_follows(seat, played, led, cards, beating, best, winner)
        else:
            self.order[start] = bits.first(cards)
        found = False
        for place in range(size):
            card = self.order[start + place] & 31
            takes = beating >> card & 1
            if self._after(p, seat, card, table, card if takes else best, seat if takes else winner, need) == wish:
                found = True
                break
        self.pair_holder = holder
        if not found and may_ask and not asks_first:
            return self._ask(p, seat, table, best, winner, need)
        return found == wish

    def _after(self, p: Position, seat: int, card: int, table: int, best: int, winner: int, need: int) -> bool:
        self.nodes += 1
        holder = self.pair_holder
        if self.pair >> card & 1:
            self.pair_holder = codes.NOBODY
        self.hands[seat] ^= bits.bit(card)
        self.trick[4 * self.tricks + seat] = card
        table |= bits.bit(card)
        if bits.count(table) < 4:
            made = self._turn(p, (seat + 1) & 3, table, best, winner, need, False)
        else:
            sides = self.sides_with_trick
            self.sides_with_trick |= 1 << (winner & 1)
            self.gone ^= table
            self.tricks += 1
            if winner & 1 == self.side:
                need -= bits.points(table) + (p.last_trick_point if self.tricks == 8 else 0)
            made = self._new_trick(p, winner, need)
            self.tricks -= 1
            self.gone ^= table
            self.sides_with_trick = sides
        self.hands[seat] ^= bits.bit(card)
        self.pair_holder = holder
        return made

    def _ask(self, p: Position, seat: int, table: int, best: int, winner: int, need: int) -> bool:
        sides = self.sides_with_trick
        self.revealed = True
        self.hands[p.declarer] ^= p.face_down
        if p.pair_since_reveal:
            self.sides_with_trick = 0
        if p.early_trumps and table & self.trumps:
            best = bits.first(table & self.trumps)
            for back in range(1, bits.count(table) + 1):
                if self.trick[4 * self.tricks + ((seat - back) & 3)] == best:
                    winner = (seat - back) & 3
        made = self._turn(p, seat, table, best, winner, need, True) if table else self._new_trick(p, seat, need)
        self.revealed, self.sides_with_trick = False, sides
        self.hands[p.declarer] ^= p.face_down
        return made

    def _declares_pair(self, p: Position, seat: int, played: int) -> bool:
        return seat == self.pair_holder and self.revealed and p.pair_is_due(seat, self.sides_with_trick, played)

    def _power(self, seat: int, led: int) -> int:
        """The strongest card this seat could put on a trick: 1 to 8 in the suit led, 9 to 16 as a ruff."""
        hand = self.hands[seat]
        if hand & led:
            return 8 - (bits.first(hand & led) & 7)
        return 16 - (bits.first(hand & self.trumps) & 7) if hand & self.trumps else 0

    def _lead_promise(self, seat: int, card: int) -> int:
        led = bits.suit(card >> 3)
        left, right = (seat + 1) & 3, (seat + 3) & 3
        theirs = max(self._power(left, led), self._power(right, led))
        replies = bits.count(self.hands[left] & led or 15) + bits.count(self.hands[right] & led or 15)
        if 8 - (card & 7) > theirs:
            return 160 + 4 * bits.worth(card) - 4 * replies
        if self._power(seat ^ 2, led) > theirs:
            return 150 + 2 * bits.worth(card) - 4 * replies
        return 100 - 8 * bits.worth(card) - 4 * replies

    def _order_follows(self, seat: int, played: int, led: int, cards: int, beating: int, best: int, winner: int) -> int:
        """Points first on a trick that looks ours, and the cheapest card first on one that does not."""
        power = (8 if led >> best & 1 else 16) - (best & 7)
        ours = power if winner == seat ^ 2 else 0
        theirs = max(power - ours, self._power((seat + 1) & 3, led) if played < 3 else 0)
        if played == 1:
            ours = self._power(seat ^ 2, led)
        start, size = 32 * self.tricks + 8 * seat, 0
        while cards:
            card = bits.first(cards)
            cards &= cards - 1
            own = (8 if led >> card & 1 else 16) - (card & 7) if beating >> card & 1 else 0
            promise = 100 + (card & 7) - (20 if self.trumps >> card & 1 and not led >> card & 1 else 0)
            if max(own, ours) > theirs:
                is_top = not bits.above(card) & ~self.gone
                promise += 100 + (0 if is_top or self.trumps >> card & 1 else 6 * bits.worth(card))
            else:
                promise -= 6 * bits.worth(card)
            self._insert(start, size, promise, card)
            size += 1
        return size

    def _insert(self, start: int, size: int, promise: int, card: int) -> None:
        place, entry = start + size, promise << 5 | card
        while place > start and self.order[place - 1] < entry:
            self.order[place] = self.order[place - 1]
            place -= 1
        self.order[place] = entry
