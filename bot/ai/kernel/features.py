"""A decision as rows of the policy network, made only from what the seat to move may know."""

from bot.ai.kernel import bits, codes
from bot.ai.kernel.position import Position


class Features:
    """Rows for the situation, then for each move: those of its suit, if that is a new one, and its own.

    Any change here needs the policy to be learned again.
    """

    def __init__(self) -> None:
        self.rows = [0] * 256
        self.moves = [0] * 16
        self.own_from = [0] * 16  # where each move's own rows start; its suit's lie just before
        self.ends = [0] * 17  # where the situation's rows end, and then each move's

    def describe(self, p: Position, moves: int) -> None:
        self.size = self.used = 0
        if p.phase == codes.TRICKS:
            kind = 0 if not p.played else 1 if p.hands[p.seat] & bits.suit(p.led) else 2
            self.page = self.offset = codes.PAGE * kind
            self._play(p)
        elif p.phase == codes.SECOND_BID:  # it has no rows, only `points_in_prospect`
            self.page = 0
        else:
            self.page = self.offset = codes.PAGE * (3 + min(p.phase, codes.DOUBLING))
            self._contract(p)
        self.ends[0] = self.used
        suit = codes.NO_SUIT
        while moves:
            move = bits.first(moves)
            moves &= moves - 1
            self.offset = self.page + 1920
            if p.phase == codes.TRICKS and move != codes.REVEAL:
                if move >> 3 != suit:
                    suit = move >> 3
                    self._suit(p, suit)
                self._card(p, move)
            elif p.phase != codes.SECOND_BID:
                self._call(p, move)
            self.moves[self.size] = move
            self.size += 1
            self.ends[self.size] = self.used

    def points_in_prospect(self, p: Position) -> float:
        """What the declarers take on average, judged on the eight cards of the one to move. Fitted to self-play."""
        hand = p.all_eight(p.seat)
        if p.seat != p.declarer:
            return 15.5 + 1.45 * _winners(hand, ~hand)
        trumps = hand & bits.suit(p.trump)
        return 6.8 + 1.9 * bits.count(trumps) + 0.85 * bits.points(trumps) + 1.75 * _winners(hand ^ trumps, ~hand)

    def _add(self, value: int, values: int) -> None:
        """The next feature, which has so many possible values."""
        self.rows[self.used] = self.offset + value
        self.used += 1
        self.offset += values

    def _add_level(self, bid: int) -> None:
        """A row for each step up to the bid, so that rare high bids learn from common ones."""
        for step in range(min(bid, 24) - 14):
            self.rows[self.used] = self.offset + step
            self.used += 1
        self.offset += 10

    def _add_bids(self, p: Position) -> None:
        """How far each seat went in the auction, or else how soon it gave up."""
        for places in range(4):
            seat = (p.seat + places) & 3
            if p.bids[seat]:
                level = 4 + min(p.bids[seat] - p.min_bid, 4)
            else:
                level = 1 + max(0, min(p.passed_over[seat] + 1 - p.min_bid, 2)) if p.passed >> seat & 1 else 0
            self._add(level * 2 + (seat == p.declarer), 18)

    def _contract(self, p: Position) -> None:
        seat = p.seat
        hand = p.all_eight(seat) if p.phase == codes.SINGLE_HAND else p.first_four[seat]
        self.mine = hand
        for suit in range(4):
            self._add(_shape(bits.holding(hand, suit)), 0)
        self.offset += 60
        holder = 4 if p.declarer == codes.NOBODY else (p.declarer - seat) & 3
        self._add((holder * 8 + _others(p.passed, seat)) * 2 + p.duel, 80)
        self._add((((seat - p.dealer) & 3) * 2 + p.dealer_bids) * 2 + p.duel, 16)
        self._add(_bidders(p) * 2 + (p.bids[seat] != 0), 16)
        self._add(max(0, min(_as_learned(p, p.bids[seat ^ 2]) - 14, 7)), 8)
        self._add(max(0, min(_as_learned(p, p.bid) - 14, 9)), 10)
        self._add(((p.lays_card * 2 + p.needs_reveal) * 2 + p.allows_pair) * 2 + p.last_trick_point, 16)
        self._add((p.pair_limits * 2 + p.allows_seventh) * 2 + p.must_ask, 8)
        self._add(min(bits.points(hand), 12), 13)
        self._add_bids(p)
        for suit in range(4):
            self._add(1 + _shape(bits.holding(hand, suit)) if bits.holding(hand, suit) & 0x30 == 0x30 else 0, 0)
        self.offset += 61
        if p.phase >= codes.DOUBLING:
            self._add((p.stake >> 1 if p.phase == codes.DOUBLING else 3) * 2 + p.by_seventh, 8)
            self._add(_winners(hand, ~hand) if p.phase == codes.SINGLE_HAND else 9, 10)
            knows = seat == p.declarer and not p.by_seventh
            self._add(_shape(bits.holding(hand, p.trump)) if knows else 60, 61)

    def _call(self, p: Position, move: int) -> None:
        self._add(0 if move < codes.REVEAL else min(move, codes.NAME_SUIT) - 31, 9)
        self.own_from[self.size] = self.used
        if p.phase == codes.TRICKS:
            self.offset = self.page + codes.PAGE - codes.INNER - 32
            self._add((((p.seat - p.declarer) & 3) * 4 + p.played) * 2 + self.ours, 32)
        elif p.phase == codes.TRUMP and move != codes.SEVENTH_CARD and move != codes.NO_TRUMP:
            holding = bits.holding(self.mine, move >> 3 if move < codes.REVEAL else move - codes.NAME_SUIT)
            self._add(look(holding), 120)
            self._add(bits.length(holding), 5)
            if move < codes.REVEAL:
                self._add((move & 7) * 4 + bits.length(holding >> (move & 7)) - 1, 32)
        elif p.phase == codes.AUCTION and move != codes.PASS:
            self._add(move - codes.BID > p.lowest_bid(), 2)
            self._add_level(_as_learned(p, move - codes.BID))

    def _play(self, p: Position) -> None:
        seat = p.seat
        role = (seat - p.declarer) & 3
        self.trump = p.trump if p.revealed or p.single or not role else codes.UNKNOWN_SUIT
        self.mine = p.hands[seat] | (p.face_down if not role and not p.revealed else 0)
        self.out = bits.cards_in(~(self.mine | p.gone | p.table))
        declarers_need = p.target - p.points[p.declarer & 1]
        defenders_need = 29 + p.last_trick_point - p.target - p.points[~p.declarer & 1]
        self.we_need = defenders_need if role & 1 else declarers_need
        self.they_need = declarers_need if role & 1 else defenders_need
        self.at_stake = bits.points(p.table)
        self.ours = p.played > 0 and p.winner == seat ^ 2
        self.beating = p.beating() if p.played else 0
        my_trumps, trumps_out = bits.holding(self.mine, self.trump), bits.holding(self.out, self.trump)
        no_trumps = _others(p.voids >> 4 * self.trump, seat) if trumps_out else 7
        self.may_ruff = 7 if self.trump == codes.UNKNOWN_SUIT else 7 ^ no_trumps
        stage = 3 if p.single else p.revealed + p.just_asked

        self._add((role * 4 + p.played) * 4 + stage, 64)
        self._add((p.tricks * 2 + p.revealed) * 2 + (role & 1), 32)
        self._add(max(0, min(self.we_need, 17)), 18)
        self._add(max(0, min(self.they_need, 17)), 18)
        rules = (p.needs_reveal * 2 + p.must_trump) * 2 + p.lays_card
        self._add(rules * 3 + (0 if p.revealed else 1 + (self.we_need > self.they_need)), 24)
        self._add((max(-6, min((self.we_need - self.they_need) >> 1, 6)) + 6) * 4 + (p.tricks >> 1), 52)
        self._add_bids(p)
        self._add(_winners(self.mine & ~bits.suit(self.trump), self.out), 9)
        self._add(min(bits.points(self.mine), 11), 12)
        if self.trump == codes.UNKNOWN_SUIT:
            self._add(90 + self._likely_trumps(p), 100)
        else:
            tops = min(_winners(my_trumps, trumps_out), 2)
            self._add((min(bits.length(my_trumps), 4) * 3 + tops) * 6 + min(bits.length(trumps_out), 5), 100)
        self._add(self.may_ruff * 2 + (p.allows_pair and not p.pair_declared and my_trumps & 0x30 == 0x30), 16)
        self._add(_others(p.shy, seat) * 4 + role, 32)
        self._add((4 if p.asker == codes.NOBODY else (p.asker - seat) & 3) * 4 + role, 20)
        self._hand(p)
        if self.trump < codes.NO_SUIT:
            self._add(_honours(my_trumps, trumps_out), 81)
            self._add(min(bits.length(bits.holding(p.shown[p.declarer], self.trump)), 4) * 4 + role, 20)
            self._add_tells(p, self.trump, 0, 1)
        else:
            self.offset += 81 + 20 + 3 * 17
        if p.played:
            higher = min(bits.count(self.out & bits.above(p.best)), 2)
            self._add(((p.played - 1) * 2 + self.ours) * 6 + higher * 2 + (p.best >> 3 != p.led), 36)
            self._add((min(self.at_stake, 6) * 2 + self.ours) * 3 + p.played - 1, 42)
            voids = _others(p.voids >> 4 * p.led, seat) & self.may_ruff & (3 >> p.played - 1)
            self._add((min(bits.length(bits.holding(self.out, p.led)), 5) * 4 + voids) * 3 + p.played - 1, 72)
            self._add(_shape(bits.holding(self.out, p.led) & 0x0F) // 5 * 2 + self.ours, 24)
            self._add((p.leads >> 4 * p.led + p.declarer & 1) * 3 + _status(self.trump, p.led), 6)
            self._add((min(p.best & 7, 4) * 3 + p.played - 1) * 2 + self.ours, 30)
            self._add_tells(p, p.led, 0, 1)

    def _hand(self, p: Position) -> None:
        """Every suit at a glance. They share their rows, since one suit is like another."""
        start = self.offset
        for suit in range(4):
            self.offset = start
            mine, out = bits.holding(self.mine, suit), bits.holding(self.out, suit)
            status = _status(self.trump, suit)
            if status == 2 and (p.leads | p.voids | p.discards) >> 4 * suit + p.declarer & 1:
                status = 3  # unlikely to be trump
            lengths = min(bits.length(mine), 3) * 5 + min(bits.length(out), 4)
            self._add((lengths * 4 + _order(mine, out, 2) % 4) * 4 + status, 320)
            self._add((bits.points(mine) * 8 + bits.points(out)) * 4 + status, 256)
            self._add((_others(p.voids >> 4 * suit, p.seat) * 2 + (mine != 0)) * 4 + status, 64)

    def _add_tells(self, p: Position, suit: int, status: int, statuses: int) -> None:
        """How each of the others last played this suit, unless they have run out of it."""
        for places in range(1, 4):
            place = 4 * suit + ((p.seat + places) & 3)
            tell = 16 if p.voids >> place & 1 else p.tells >> 4 * place & 15
            self._add(tell * statuses + status, 17 * statuses)

    def _likely_trumps(self, p: Position) -> int:
        """How well this hand holds the suits that the declarer has neither led nor run out of."""
        held = suits = 0
        for suit in range(4):
            if not (p.leads | p.voids | p.discards) >> 4 * suit + p.declarer & 1:
                suits += 1
                held += self.mine & bits.suit(suit) != 0
        return 9 if not suits else min(suits - held, 2) * 3 + min(suits - 1, 2)

    def _suit(self, p: Position, suit: int) -> None:
        mine, out = bits.holding(self.mine, suit), bits.holding(self.out, suit)
        status = self.status = _status(self.trump, suit)
        self._add(_shape(mine) * 3 + status, 180)
        self._add(_honours(mine, out) * 3 + status, 243)
        self._add(_order(mine, out, 4) * 3 + status, 96)
        self._add_tells(p, suit, status, 3)
        shown = bits.holding(p.shown[p.declarer], suit)
        self._add((min(bits.length(shown), 3) * 4 + (shown & 3)) * 3 + status, 48)
        self._add((min(bits.length(mine), 5) * 7 + min(bits.length(out), 6) - 7) * 3 + status, 105)
        voids = _others(p.voids >> 4 * suit, p.seat) if out else 7
        self._add(voids * 8 + (voids & self.may_ruff if status != 1 else 0), 64)
        leads, discards = p.leads >> 4 * suit, p.discards >> 4 * suit
        declarer = (leads >> p.declarer & 1) * 2 + (discards >> p.declarer & 1)
        self._add((declarer * 4 + (leads >> (p.seat ^ 2) & 1) * 2 + (discards >> (p.seat ^ 2) & 1)) * 3 + status, 48)

    def _card(self, p: Position, card: int) -> None:
        self.own_from[self.size] = self.used
        self.offset = self.page + 2880
        place, worth = card & 7, bits.worth(card)
        mine, out = bits.holding(self.mine, card >> 3), bits.holding(self.out, card >> 3)
        higher = min(bits.length(out & (1 << place) - 1), 3)
        beats = 1 if self.beating >> card & 1 else 0
        standing = beats * 2 + self.ours
        self._add((place * 4 + higher) * 3 + self.status, 96)
        self._add(((standing * 4 + p.played) * 4 + worth) * 2 + (higher == 0), 128)
        rest = mine ^ 1 << place
        left = 0 if not rest else 1 + min(bits.length(out & (rest & -rest) - 1), 2)
        self._add(((left * 2 + (mine >> place == 1)) * 2 + (mine & (1 << place) - 1 == 0)) * 2 + beats, 32)
        self._add(((left * 4 + min(bits.length(rest), 3)) * 4 + worth) * 3 + self.status, 192)
        ruffers = _others(p.voids >> 4 * (p.led if p.played else card >> 3), p.seat) & self.may_ruff & 7 >> p.played
        self._add((ruffers * 4 + standing) * 4 + higher, 128)
        points = self.at_stake + worth
        breaks_pair = p.allows_pair and not p.pair_declared and mine & 0x30 == 0x30 and place >> 1 == 2
        self._add(((standing * 2 + (points >= self.we_need)) * 2 + (points >= self.they_need)) * 2 + breaks_pair, 32)


def _as_learned(p: Position, bid: int) -> int:
    """The bid of equal risk in the games that the policy learned, which have flat stakes and no bid under 15.

    Stepped stakes need two chances in three rather than one in two, and that is about two card points.
    """
    return max(bid + 2 * p.stepped, 15) if bid else 0


def look(holding: int) -> int:
    """One of 120: all that the policy sees of a suit before the play, which is its shape and any king and queen."""
    return _shape(holding) * 2 + (holding & 0x30 == 0x30)


def _shape(holding: int) -> int:
    """One of 60: the jack, the nine, how many of the ace and ten, and how many lower cards."""
    return ((holding & 3) * 3 + bits.length(holding & 0x0C)) * 5 + bits.length(holding >> 4)


def _honours(mine: int, out: int) -> int:
    """One of 81: whether each of the four cards with points is mine, out or gone."""
    return _in_threes(mine) + 2 * _in_threes(out)


def _in_threes(holding: int) -> int:
    return (holding & 1) + 3 * (holding >> 1 & 1) + 9 * (holding >> 2 & 1) + 27 * (holding >> 3 & 1)


def _order(mine: int, out: int, depth: int) -> int:
    """After a leading 1, a bit for each of the best cards left in a suit: whether it is mine."""
    order, left = 1, mine | out
    for _ in range(depth):
        order = 2 * order + (left & -left & mine != 0) if left else order
        left &= left - 1
    return order


def _status(trump: int, suit: int) -> int:
    return 2 if trump == codes.UNKNOWN_SUIT else suit == trump


def _others(seats: int, seat: int) -> int:
    """From a bit for each seat, those of the next player, the partner and the previous player."""
    return (seats & 15) * 17 >> seat + 1 & 7


def _bidders(p: Position) -> int:
    return (p.bids[(p.seat + 1) & 3] != 0) + 2 * (p.bids[p.seat ^ 2] != 0) + 4 * (p.bids[(p.seat + 3) & 3] != 0)


def _winners(mine: int, out: int) -> int:
    """How many of these cards have none above them still out."""
    winners = 0
    for suit in range(4):
        others = bits.holding(out, suit)
        winners += bits.length(bits.holding(mine, suit) & (others & -others) - 1)
    return winners
