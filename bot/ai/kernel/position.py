"""A whole deal on bitboards, changed in place. A property test holds it equal to the engine."""

from bot.ai.kernel import bits, codes
from bot.ai.kernel.contract import Contract
from bot.ai.kernel.random_stream import RandomStream
from bot.engine import Rules


class Position(Contract):
    """The contract, the play so far, and what the table has seen of each hand."""

    def __init__(self, rules: Rules) -> None:
        Contract.__init__(self, rules)
        self.bans_declarer = rules.lead_ban != "nobody"
        self.bans_everyone = rules.lead_ban == "everyone"
        self.must_ask = rules.must_ask
        self.must_trump = rules.asker_plays != "anything"
        self.must_overtrump = rules.asker_plays == "overtrump"
        self.early_trumps = rules.early_trumps
        self.needs_reveal = rules.unrevealed == "void"
        self.last_trick_point = int(rules.last_trick_point)
        self.allows_pair = rules.pair != "off"
        self.pair_after_trick = rules.pair == "after_trick"
        self.pair_since_reveal = rules.pair == "since_reveal"
        self.pair_limits = rules.pair_limits
        self.rout_by_tricks = rules.routs in ("all_tricks", "both")
        self.rout_by_points = rules.routs in ("under_half", "both")
        self.points = [0] * 2
        self.latest = [0] * 4  # each seat's last card
        self.shown = [0] * 4  # all the cards that it has played

    def give(self, seat: int, hand: int, first_four: int, seventh: int) -> None:
        self.hands[seat] = hand
        self.first_four[seat] = first_four
        self.seventh[seat] = seventh

    def begin(self, dealer: int) -> None:
        """Start the deal, once every seat has been given its cards."""
        self.begin_auction(dealer)
        self.revealed = self.just_asked = self.pair_declared = False
        self.gone = self.table = 0  # the cards of earlier tricks, and of this one
        self.tricks = self.played = self.led = self.best = self.winner = 0
        self.points[0] = self.points[1] = 0
        self.sides_with_trick = 0  # a bit a side; counted afresh from the reveal where the pair needs that
        self.takers = 0  # the same, over the whole deal
        self.voids = self.leads = self.discards = 0  # four bits a suit, one for each seat
        self.tells = 0  # four bits for each suit and seat: how it last played that suit
        self.shy = 0  # the seats that were out of a suit and left the trick to an opponent
        self.asker = codes.NOBODY
        for seat in range(4):
            self.shown[seat] = 0

    def copy(self, other: "Position") -> None:
        """Become like another position under the same rules."""
        self.copy_contract(other)
        self.revealed, self.just_asked, self.pair_declared = other.revealed, other.just_asked, other.pair_declared
        self.gone, self.table, self.tricks, self.played = other.gone, other.table, other.tricks, other.played
        self.led, self.best, self.winner = other.led, other.best, other.winner
        self.points[0], self.points[1] = other.points[0], other.points[1]
        self.sides_with_trick, self.takers = other.sides_with_trick, other.takers
        self.voids, self.leads, self.discards = other.voids, other.leads, other.discards
        self.tells, self.shy, self.asker = other.tells, other.shy, other.asker
        for seat in range(4):
            self.latest[seat], self.shown[seat] = other.latest[seat], other.shown[seat]

    def over(self) -> bool:
        return self.phase == codes.OVER or self.thrown_in

    def outcome(self) -> int:
        if self.single:
            return codes.MADE if self.winner == self.declarer else codes.FAILED
        if self.thrown_in or (self.needs_reveal and not self.revealed):
            return codes.VOID
        return codes.MADE if self.points[self.declarer & 1] >= self.target else codes.FAILED

    def worth(self, outcome: int) -> int:
        """The game points that the declarers win or lose by this outcome. Only the deal's own can be a rout."""
        worth = self.stake
        if self.single:
            return worth
        if self.stepped:
            worth *= 1 + (outcome == codes.FAILED) + (self.bid >= codes.FIRST_STEP) + (self.bid >= codes.SECOND_STEP)
        return 2 * worth if self._is_rout(outcome) and outcome == self.outcome() else worth

    def legal(self) -> int:
        if self.phase != codes.TRICKS:
            return self.legal_calls()
        hand = self.hands[self.seat]
        if not hand:
            return bits.bit(codes.REVEAL)
        if self.played:
            moves = hand & bits.suit(self.led)
            if not moves:
                moves = self._moves_when_void(hand)
        elif not self.revealed and (self.bans_everyone or (self.bans_declarer and self.seat == self.declarer)):
            moves = hand & ~bits.suit(self.trump) or hand
        else:
            moves = hand
        holds_pair = self.revealed and bits.holding(hand, self.trump) & 0x30 == 0x30
        if holds_pair and not self.pair_declared and self.pair_is_due(self.seat, self.sides_with_trick, self.played):
            moves |= bits.bit(codes.PAIR)
        return moves

    def beating(self) -> int:
        """The cards that would take the trick as it stands."""
        if self.revealed and self.best >> 3 != self.trump:
            return bits.above(self.best) | bits.suit(self.trump)
        return bits.above(self.best)

    def pair_is_due(self, seat: int, sides_with_trick: int, played: int) -> bool:
        """Whether this seat's side has done what the rules ask before the pair."""
        if not self.allows_pair:
            return False
        if sides_with_trick >> (seat & 1) & 1:
            return True
        return played == 2 if self.pair_after_trick else not self.pair_since_reveal

    def target_after_pair(self, seat: int) -> int:
        target = self.target + (4 if (seat ^ self.declarer) & 1 else -4)
        return min(max(target, self.min_bid), codes.MAX_BID) if self.pair_limits else target

    def play(self, move: int) -> None:
        """Make a move, which is taken to be legal."""
        if self.phase != codes.TRICKS:
            self.call(move)
        elif move == codes.REVEAL:
            self._reveal()
        elif move == codes.PAIR:
            self.pair_declared, self.target = True, self.target_after_pair(self.seat)
        else:
            self._play_card(move)

    def play_at_random(self, start: "Position", rng: RandomStream, playouts: int) -> int:
        """Play out `start` so many times with random moves, and count the contracts made."""
        made = 0
        for _ in range(playouts):
            self.copy(start)
            while not self.over():
                self.play(rng.one_of(self.legal()))
            made += self.outcome() == codes.MADE
        return made

    def _is_rout(self, outcome: int) -> bool:
        side = self.declarer & 1
        if self.rout_by_tricks and self.takers == 1 << (side ^ (outcome == codes.FAILED)):
            return True
        return self.rout_by_points and outcome == codes.FAILED and 2 * self.points[side] < self.bid

    def _moves_when_void(self, hand: int) -> int:
        if not self.revealed and not self.single:
            return bits.bit(codes.REVEAL) if self.must_ask else hand | bits.bit(codes.REVEAL)
        trumps = hand & bits.suit(self.trump)
        if not (self.just_asked and self.must_trump and trumps):
            return hand
        if self.must_overtrump and self.winner != self.seat ^ 2:
            return trumps & self.beating() or trumps
        return trumps

    def _reveal(self) -> None:
        self.revealed = self.just_asked = True
        self.asker = self.seat
        self.hands[self.declarer] |= self.face_down
        if self.pair_since_reveal:
            self.sides_with_trick = 0
        trumps = self.table & bits.suit(self.trump)
        if self.early_trumps and trumps:
            self.best = bits.first(trumps)
            for back in range(1, self.played + 1):
                if self.latest[(self.seat - back) & 3] == self.best:
                    self.winner = (self.seat - back) & 3

    def _play_card(self, card: int) -> None:
        seat, suit = self.seat, card >> 3
        tell = bits.bit(16 * suit + 4 * seat)
        self.tells = self.tells & ~(15 * tell) | self._tell(card) * tell
        self.shown[seat] |= bits.bit(card)
        if not self.played:
            self.led, self.best, self.winner = suit, card, seat
            self.leads |= 1 << 4 * suit + seat
        else:
            if self.beating() >> card & 1:
                self.best, self.winner = card, seat
            if suit != self.led:
                self.voids |= 1 << 4 * self.led + seat
                self.discards |= 1 << 4 * suit + seat
                self.shy |= ((self.winner ^ seat) & 1) << seat
            if self.just_asked and self.must_trump and suit != self.trump and self.trump != codes.NO_SUIT:
                self.voids |= 1 << 4 * self.trump + seat
        self.hands[seat] &= ~bits.bit(card)
        self.table |= bits.bit(card)
        self.latest[seat] = card
        self.just_asked = False
        self.played += 1
        self.seat = (seat + 1) & 3
        if self.single and self.seat == self.declarer ^ 2:
            self.seat = (seat + 2) & 3
        if self.played == 4 - self.single:
            self._take_trick()

    def _tell(self, card: int) -> int:
        """From 1 to 15: what kind of card this is, and whether it leads, takes the trick, or goes to either side."""
        worth = min(bits.worth(card), 2)
        rank = min(worth, 1) if bits.above(card) & ~self.gone & ~self.table else 2
        if not self.played:
            return 1 + rank
        takes = self.beating() >> card & 1
        if card >> 3 != self.led:
            return 15 if takes else 13 + min(worth, 1)
        if takes:
            return 4 + rank
        return (7 if self.winner == self.seat ^ 2 else 10) + worth

    def _take_trick(self) -> None:
        self.tricks += 1
        self.points[self.winner & 1] += bits.points(self.table) + (self.last_trick_point if self.tricks == 8 else 0)
        self.sides_with_trick |= 1 << (self.winner & 1)
        self.takers |= 1 << (self.winner & 1)
        self.gone |= self.table
        self.table = self.played = 0
        self.seat = self.winner
        if self.tricks == 8 or (self.single and self.winner != self.declarer):
            self.phase = codes.OVER
