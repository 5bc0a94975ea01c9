"""The rules up to the first lead, on bitboards: the auction, trump, doubling, second bid and single hand."""

from bot.ai.kernel import bits, codes
from bot.engine import Rules


class Contract:
    """The part of a `Position` that is settled before the play."""

    def __init__(self, rules: Rules) -> None:
        self.min_bid: int = rules.min_bid
        self.duel = rules.auction == "duel"
        self.open_auction = rules.auction == "open"
        self.dealer_bids = rules.all_pass == "dealer_bids"
        self.opener_bids = rules.all_pass == "opener_bids"
        self.twenty_over_partner = rules.over_partner == "twenty"
        self.stepped = rules.stakes == "stepped"
        self.lays_card = rules.trump_choice == "card"
        self.allows_seventh = rules.seventh_card
        self.allows_no_trump = rules.no_trump
        self.allows_second_bid = rules.second_bid
        self.allows_single = rules.single_hand
        self.max_stake = {"off": 1, "redouble": 4, "set": 6}[rules.doubling]
        self.void_deals = rules.void_deals
        self.freak_hands = rules.freak_hands
        self.hands = [0] * 4  # all eight cards from the start, but for one that lies face down
        self.first_four = [0] * 4
        self.seventh = [0] * 4
        self.bids = [0] * 4  # each seat's highest
        self.passed_over = [0] * 4  # the bid that stood when each seat passed

    def begin_auction(self, dealer: int) -> None:
        self.dealer = dealer
        self.phase = codes.AUCTION
        self.seat = (dealer + 1) & 3
        self.passed = 0  # in an open auction, until the seat's next turn
        self.passes = 0  # in an open auction, only those since the last bid
        self.bid = 0
        self.target = 0
        self.declarer = codes.NOBODY  # during the auction, who holds the bid
        self.trump = codes.NO_SUIT
        self.face_down = 0
        self.by_seventh = False
        self.stake = 1
        self.single = False
        for seat in range(4):
            self.bids[seat] = self.passed_over[seat] = 0
        self.thrown_in = self.void_deals and (
            bits.points(self.first_four[self.seat]) == 0 or bits.points(self.first_four[(dealer + 2) & 3]) == 0
        )

    def copy_contract(self, other: "Contract") -> None:
        for seat in range(4):
            self.hands[seat] = other.hands[seat]
            self.first_four[seat] = other.first_four[seat]
            self.seventh[seat] = other.seventh[seat]
            self.bids[seat] = other.bids[seat]
            self.passed_over[seat] = other.passed_over[seat]
        self.dealer, self.phase, self.seat, self.passed = other.dealer, other.phase, other.seat, other.passed
        self.bid, self.target, self.declarer, self.stake = other.bid, other.target, other.declarer, other.stake
        self.trump, self.face_down, self.by_seventh = other.trump, other.face_down, other.by_seventh
        self.passes, self.single, self.thrown_in = other.passes, other.single, other.thrown_in

    def legal_calls(self) -> int:
        if self.phase == codes.AUCTION or self.phase == codes.SECOND_BID:
            bids = bits.bit(codes.BID + codes.MAX_BID + 1) - bits.bit(codes.BID + self.lowest_bid())
            return bids if self._must_bid() else bids | bits.bit(codes.PASS)
        if self.phase == codes.TRUMP:
            moves = self.first_four[self.seat] if self.lays_card else 15 * bits.bit(codes.NAME_SUIT)
            if self.allows_seventh:
                moves |= bits.bit(codes.SEVENTH_CARD)
            return moves | bits.bit(codes.NO_TRUMP) if self.allows_no_trump else moves
        if self.phase == codes.DOUBLING:
            return bits.bit(codes.PASS) | bits.bit(codes.RAISE_STAKE)
        hand = self.all_eight(self.seat)
        can_lose = hand >> 1 & ~hand & bits.in_every_suit(0x7F)
        return bits.bit(codes.PASS) | bits.bit(codes.SINGLE) if can_lose else bits.bit(codes.PASS)

    def lowest_bid(self) -> int:
        if self.declarer == codes.NOBODY:
            return self.min_bid
        if self.phase == codes.SECOND_BID:
            return max(self.bid + 1, codes.LOWEST_SECOND_BID)
        if self.twenty_over_partner and self.declarer == self.seat ^ 2 and self.bid < codes.OVER_PARTNER:
            return codes.OVER_PARTNER
        return self.bid if self.duel and self.seat == self._speaker_after(self.dealer) else self.bid + 1

    def call(self, move: int) -> None:
        if self.phase == codes.AUCTION:
            self._speak(move)
        elif self.phase == codes.TRUMP:
            self._choose_trump(move)
        elif self.phase == codes.SECOND_BID:
            self._bid_again(move)
        elif move == codes.RAISE_STAKE:
            self.stake = 2 if self.stake == 1 else self.stake + 2
            self._offer_stake()
        elif move == codes.SINGLE:
            self.hands[self.declarer] |= self.face_down
            self.face_down, self.trump, self.by_seventh = 0, codes.NO_SUIT, False
            self.phase, self.single, self.declarer, self.stake = codes.TRICKS, True, self.seat, 3
        elif self.phase == codes.DOUBLING:
            if (self.seat - self.declarer) & 3 < 2:
                self.seat ^= 2
            else:
                self._second_deal()
        elif self.seat == self.dealer:
            self._begin_tricks()
        else:
            self.seat = (self.seat + 1) & 3

    def all_eight(self, seat: int) -> int:
        """The seat's cards before the play, with one that lies face down."""
        return self.hands[seat] | (self.face_down if seat == self.declarer else 0)

    def _must_bid(self) -> bool:
        return self.declarer == codes.NOBODY and (self.opener_bids or (self.dealer_bids and self.passes == 3))

    def _speaker_after(self, seat: int) -> int:
        seat = (seat + 1) & 3
        while self.passed >> seat & 1:
            seat = (seat + 1) & 3
        return seat

    def _speak(self, move: int) -> None:
        if move == codes.PASS:
            self.passed |= 1 << self.seat
            self.passes += 1
            self.passed_over[self.seat] = self.bid
        else:
            self.bid, self.declarer = move - codes.BID, self.seat
            self.bids[self.seat] = self.bid
            if self.open_auction:
                self.passes = 0
        if self.passes == 4:
            self.thrown_in = True
        elif self.passes == 3 and self.declarer != codes.NOBODY:
            self.phase, self.seat, self.target = codes.TRUMP, self.declarer, self.bid
        elif self.open_auction:
            self.seat = (self.seat + 1) & 3
            self.passed &= ~(1 << self.seat)
        elif self.duel:
            earlier = self._speaker_after(self.dealer)
            self.seat = self._speaker_after(earlier) if earlier == self.declarer else earlier
        else:
            self.seat = self._speaker_after(self.seat)

    def _choose_trump(self, move: int) -> None:
        if move >= codes.NAME_SUIT:
            self.trump = move - codes.NAME_SUIT
        elif move != codes.NO_TRUMP:
            self.by_seventh = move == codes.SEVENTH_CARD
            card = self.seventh[self.seat] if self.by_seventh else move
            self.trump, self.face_down = card >> 3, bits.bit(card)
            self.hands[self.seat] &= ~self.face_down
        self._offer_stake()

    def _offer_stake(self) -> None:
        if self.stake == self.max_stake:
            self._second_deal()
        else:
            self.phase = codes.DOUBLING
            self.seat = self.declarer if self.stake == 2 else (self.declarer + 1) & 3

    def _second_deal(self) -> None:
        if self.freak_hands:
            for seat in range(4):
                hand = self.all_eight(seat)
                if bits.count(hand & bits.in_every_suit(1)) == 4 or bits.points(hand) == 0:
                    self.thrown_in = True
        if self.allows_second_bid and self.stake == 1 and self.bid < codes.MAX_BID:
            self.phase, self.seat = codes.SECOND_BID, self.declarer
        else:
            self._offer_single()

    def _bid_again(self, move: int) -> None:
        if move != codes.PASS:
            self.bid = self.target = self.bids[self.seat] = move - codes.BID
        if self.seat == self.declarer and self.bid < codes.MAX_BID:
            self.seat ^= 2
        else:
            self._offer_single()

    def _offer_single(self) -> None:
        if self.allows_single and self.stake == 1:
            self.phase, self.seat = codes.SINGLE_HAND, (self.dealer + 1) & 3
        else:
            self._begin_tricks()

    def _begin_tricks(self) -> None:
        self.phase, self.seat = codes.TRICKS, (self.dealer + 1) & 3
        defenders = self.hands[self.declarer ^ 1] | self.hands[self.declarer ^ 3]
        if self.void_deals and self.trump != codes.NO_SUIT and not defenders & bits.suit(self.trump):
            self.thrown_in = True
