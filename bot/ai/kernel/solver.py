"""Make or fail with every card open, the hidden trump included: alpha-beta on a yes-or-no question."""

from bot.ai.kernel import bits, codes
from bot.ai.kernel.open_cards import OpenCards
from bot.ai.kernel.position import Position
from bot.ai.kernel.transpositions import TranspositionTable


class Solver:
    """An open-card solver, with a smaller state of its own since it visits so many positions. Not for single hands.

    The `need` passed down is the points that the declarers still lack, and `p` is there for its rules.
    The low cards (king to seven) seldom take a trick from each other. `ranked` holds the low cards of the suits where
    the last answer rested on that; in the other suits any low card would have done as well as another.
    """

    def __init__(self) -> None:
        self.cards = OpenCards()
        self.trick = [0] * 32  # by trick and seat
        self.transpositions = TranspositionTable()
        self.nodes = self.led = self.shape = self.ranked = 0

    def outcome(self, p: Position) -> int:
        """How the deal ends when both sides play perfectly."""
        if p.over():
            return p.outcome()
        self.transpositions.forget()
        if self._makes(p, False):
            return codes.MADE
        return codes.VOID if p.needs_reveal and not p.revealed and self._makes(p, True) else codes.FAILED

    def _makes(self, p: Position, void_will_do: bool) -> bool:
        self.cards.lay_out(p)
        self.side, self.void_will_do, self.sides_with_trick = p.declarer & 1, void_will_do, p.sides_with_trick
        self.pair_holder, self.low_trumps = codes.NOBODY, self.cards.trumps & bits.in_every_suit(0xF0)
        self.pair, self.shape = self.cards.trumps & bits.in_every_suit(0x30), 0
        for seat in range(4):
            self.trick[4 * p.tricks + seat] = p.latest[seat]
            hand = self.cards.held(p, seat)
            if p.allows_pair and not p.pair_declared and self.pair and hand & self.pair == self.pair:
                self.pair_holder, self.pair_shift = seat, p.target_after_pair(seat) - p.target
        need = p.target - p.points[self.side]
        if not p.played:
            return self._new_trick(p, p.seat, need)
        self.led = bits.suit(p.led)
        return self._turn(p, p.seat, p.played, p.table, p.best, p.winner, need, p.just_asked)

    def _new_trick(self, p: Position, leader: int, need: int) -> bool:
        left = bits.cards_in(~self.cards.gone)
        shift = self.pair_shift if left and self.pair_holder != codes.NOBODY else 0
        may_be_void = p.needs_reveal and not self.cards.revealed
        self.ranked = self.low_trumps if self.pair_holder != codes.NOBODY else 0
        to_make = need + max(shift, 0)
        to_break = bits.points(left) + (p.last_trick_point if left else 0) + 1 - need - min(shift, 0)
        # A sure share of over twelve points is too rare to look for.
        if (self.void_will_do or not may_be_void) and (
            to_make <= 0 or (to_make <= 12 and to_break > 0 and self.cards.is_sure_of(p, self.side, leader, to_make))
        ):
            return True
        if not (self.void_will_do and may_be_void) and (
            to_break <= 0 or (to_break <= 12 and self.cards.is_sure_of(p, 1 - self.side, leader, to_break))
        ):
            return False
        if not left:
            return self.void_will_do
        if self.cards.tricks == 7:
            if self.cards.revealed and self.pair_holder == codes.NOBODY:
                return self._last_trick(leader, left)
            return self._lead(p, leader, need)

        state = 4 + self.sides_with_trick if self.pair_holder != codes.NOBODY else 0
        state = (state * 4 + leader) * 4 + (2 if self.cards.revealed else 1 if self.void_will_do else 0)
        key = self.shape + bits.scrambled(64 + state)
        known = self.transpositions.recall(key, left, need)
        if known >= 0:
            self.ranked = self.transpositions.ranked
            return known == 1
        made = self._lead(p, leader, need)
        self.transpositions.note(key, left, self.ranked, need, made)
        return made

    def _last_trick(self, leader: int, left: int) -> bool:
        """Whether the declarers take it, which by now is the same as making the contract."""
        suit = self.cards.trumps if left & self.cards.trumps else bits.suit(bits.first(self.cards.hands[leader]) >> 3)
        best = bits.first(left & suit)
        self.ranked = suit & bits.in_every_suit(0xF0) if best & 4 and left & suit != bits.bit(best) else 0
        return (self.cards.hands[self.side] | self.cards.hands[self.side + 2]) >> best & 1 == 1

    def _lead(self, p: Position, seat: int, need: int) -> bool:
        holder, hand = self.pair_holder, self.cards.hands[seat]
        wish = seat & 1 == self.side
        if not hand:
            return self._ask(p, seat, 0, 0, 0, seat, need)
        if self._declares_pair(p, seat, 0):
            need += self.pair_shift
            self.pair_holder = codes.NOBODY
        if not self.cards.revealed and (p.bans_everyone or (p.bans_declarer and seat == p.declarer)):
            hand = hand & ~self.cards.trumps or hand
        size = self.cards.order_leads(seat, bits.distinct(hand, self.cards.gone))
        made = self._try_each(p, seat, size, 0, 0, bits.in_every_suit(0xFF), 0, seat, need)
        if made == wish:
            self.cards.killers[4 * self.cards.tricks + seat] = self.trick[4 * self.cards.tricks + seat]
        self._restore_pair(holder)
        return made

    def _turn(
        self, p: Position, seat: int, played: int, table: int, best: int, winner: int, need: int, asked: bool
    ) -> bool:
        """Whether the contract is made, with `seat` to add a card to those on the table."""
        wish = seat & 1 == self.side
        led, hand, holder = self.led, self.cards.hands[seat], self.pair_holder
        cards, ranked = hand & led, 0
        if not cards and not self.cards.revealed:
            made = self._ask(p, seat, played, table, best, winner, need)
            if made == wish or p.must_ask or not hand:
                return made
            ranked, self.led = self.ranked, led
        if self._declares_pair(p, seat, played):
            need += self.pair_shift
            self.pair_holder = codes.NOBODY
        beating = bits.above(best) | (
            self.cards.trumps if self.cards.revealed and not self.cards.trumps >> best & 1 else 0
        )
        duty = 0
        if not cards:
            cards = hand
            if asked and p.must_trump and hand & self.cards.trumps:
                cards &= self.cards.trumps
                if p.must_overtrump and winner != seat ^ 2:
                    cards = cards & beating or cards
                duty = self.low_trumps if self.cards.trumps >> best & 1 else 0
        cards = bits.distinct(cards, self.cards.gone)
        size = 1
        if cards & cards - 1:
            size = self.cards.order_follows(seat, played, led, cards, beating, best, winner)
        else:
            self.cards.order[32 * self.cards.tricks + 8 * seat] = bits.first(cards)
        made = self._try_each(p, seat, size, played, table, beating, best, winner, need)
        self._restore_pair(holder)
        self.ranked |= duty if made == wish else duty | ranked
        return made

    def _try_each(
        self,
        p: Position,
        seat: int,
        size: int,
        played: int,
        table: int,
        beating: int,
        best: int,
        winner: int,
        need: int,
    ) -> bool:
        """Play the ordered cards until one gets the seat its way."""
        wish = seat & 1 == self.side
        led, start = self.led, 32 * self.cards.tricks + 8 * seat
        ranked = hopeless = 0
        for place in range(size):
            card = self.cards.order[start + place] & 31
            if hopeless >> card & 1:
                continue
            self.led = led if played else bits.suit(card >> 3)
            takes = beating >> card & 1
            if (
                self._after(p, seat, card, played, table, card if takes else best, seat if takes else winner, need)
                == wish
            ):
                return wish
            ranked |= self.ranked
            if card & 4:
                hopeless |= bits.suit(card >> 3) & bits.in_every_suit(0xF0) & ~self.ranked
        self.ranked = ranked
        return not wish

    def _after(
        self, p: Position, seat: int, card: int, played: int, table: int, best: int, winner: int, need: int
    ) -> bool:
        self.nodes += 1
        holder, shape = self.pair_holder, self.shape
        if self.pair >> card & 1:
            self.pair_holder = codes.NOBODY
        self.cards.hands[seat] = self.cards.hands[seat] ^ bits.bit(card)
        self.shape += bits.scrambled(32 + (card >> 3) * 4 + seat if card & 4 else card)
        self.trick[4 * self.cards.tricks + seat] = card
        table |= bits.bit(card)
        if played < 3:
            made = self._turn(p, (seat + 1) & 3, played + 1, table, best, winner, need, False)
        else:
            sides = self.sides_with_trick
            self.sides_with_trick |= 1 << (winner & 1)
            self.cards.gone = self.cards.gone ^ table
            self.cards.tricks = self.cards.tricks + 1
            if winner & 1 == self.side:
                need -= bits.points(table) + (p.last_trick_point if self.cards.tricks == 8 else 0)
            made = self._new_trick(p, winner, need)
            self.cards.tricks = self.cards.tricks - 1
            self.cards.gone = self.cards.gone ^ table
            self.sides_with_trick = sides
            if best & 4 and table & bits.suit(best >> 3) != bits.bit(best):
                self.ranked |= bits.suit(best >> 3) & bits.in_every_suit(0xF0)
        self.cards.hands[seat] = self.cards.hands[seat] ^ bits.bit(card)
        self.shape = shape
        self._restore_pair(holder)
        return made

    def _restore_pair(self, holder: int) -> None:
        self.pair_holder = holder
        if holder != codes.NOBODY:
            self.ranked |= self.low_trumps

    def _ask(self, p: Position, seat: int, played: int, table: int, best: int, winner: int, need: int) -> bool:
        sides = self.sides_with_trick
        self.cards.revealed = True
        self.cards.hands[p.declarer] = self.cards.hands[p.declarer] ^ p.face_down
        if p.pair_since_reveal:
            self.sides_with_trick = 0
        if p.early_trumps and table & self.cards.trumps:
            best = bits.first(table & self.cards.trumps)
            for back in range(1, played + 1):
                if self.trick[4 * self.cards.tricks + ((seat - back) & 3)] == best:
                    winner = (seat - back) & 3
        if played:
            made = self._turn(p, seat, played, table, best, winner, need, True)
        else:
            made = self._new_trick(p, seat, need)
        self.cards.revealed, self.sides_with_trick = False, sides
        self.cards.hands[p.declarer] = self.cards.hands[p.declarer] ^ p.face_down
        return made

    def _declares_pair(self, p: Position, seat: int, played: int) -> bool:
        return seat == self.pair_holder and self.cards.revealed and p.pair_is_due(seat, self.sides_with_trick, played)
