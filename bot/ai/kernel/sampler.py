"""Deals that fit one seat's evidence, each weighed by how likely it makes the others' bids and play."""

from bot.ai.kernel import bits, codes
from bot.ai.kernel.evidence import Evidence
from bot.ai.kernel.inference import Inference
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.ai.kernel.random_stream import RandomStream
from bot.ai.kernel.tuning import Tuning


class Sampler:
    """Importance sampling with rejection control: a deal that falls behind the mean weight may be dropped midway."""

    def __init__(self, evidence: Evidence, policy: Policy, rng: RandomStream, tuning: Tuning) -> None:
        self.inference = Inference(evidence.seat, policy, tuning)
        self.rng = rng
        self.world = Position(evidence.rules)
        self.dealer, self.seat, self.legal = evidence.dealer, evidence.seat, evidence.legal
        self.length = len(evidence.turns)
        self.turns = evidence.turns + [0] * (96 - self.length)
        self.judged_from, self.hider = evidence.judged_from, evidence.hider
        self.held = evidence.held
        self.barred = evidence.barred
        self.first_four = evidence.first_four
        self.seventh = evidence.seventh
        self.by_seventh = codes.SEVENTH_CARD in evidence.turns
        self.strictness = tuning.strictness
        self.hands = [0] * 4
        self.room = [0] * 4
        self.attempts = 0
        self.mass = [0.0] * 96  # at each turn, the weight of all attempts that reached it

    def attempt(self) -> float:
        """Try to make `world` a fitting deal, played up to now. Gives its weight, or 0."""
        self.attempts += 1
        weight = self._deal()
        if weight == 0 or self.world.thrown_in:
            return 0.0
        self.inference.begin()
        for turn in range(self.length):
            move = self.secret if self.turns[turn] == codes.SECRET else self.turns[turn]
            if turn >= self.judged_from:
                legal = self.world.legal()
                if not legal >> move & 1:
                    return 0.0
                if self.world.seat != self.seat:
                    weight *= self.inference.likelihood(turn, self.world, legal, move)
                    self.mass[turn] += weight
                    bar = self.mass[turn] / self.attempts * (1 + self.strictness * turn / self.length)
                    if weight < bar:
                        if weight < bar * self.rng.fraction():
                            return 0.0
                        weight = bar
            self.world.play(move)
        return 0.0 if self.world.thrown_in or self.world.legal() != self.legal else weight

    def sketch(self) -> None:
        """Make `world` the present as the seat knows it, with nothing guessed. That is enough for the policy."""
        for seat in range(4):
            self.world.give(seat, self.held[seat], self.first_four[seat], bits.first(self.seventh[seat] or 1))
        self.world.begin(self.dealer)
        for turn in range(self.length):
            self.world.play(codes.NO_TRUMP if self.turns[turn] == codes.SECRET else self.turns[turn])

    def _deal(self) -> float:
        free = bits.cards_in(~(self.held[0] | self.held[1] | self.held[2] | self.held[3]))
        for seat in range(4):
            self.hands[seat] = self.held[seat]
        choice = self.rng.below(4 + self.world.allows_no_trump)
        self.secret = codes.NO_TRUMP if choice == 4 else codes.NAME_SUIT + choice
        face_down = 0
        if self.hider != codes.NOBODY and (self.by_seventh or choice != 4):
            if bits.count(self.held[self.hider]) == 8:
                return 0.0
            self.secret = self.rng.one_of(free)
            face_down = bits.bit(self.secret)
            self.hands[self.hider] |= face_down
        weight = self._share_out(free ^ face_down)
        if weight == 0:
            return 0.0
        for seat in range(4):
            hand, first_four, seventh = self.hands[seat], self.first_four[seat], self.seventh[seat]
            if seat == self.hider and self.by_seventh:
                seventh = face_down
            elif seat == self.hider:
                first_four |= face_down
            first_four |= self.rng.some_of(hand & ~first_four & ~seventh, 4 - bits.count(first_four))
            self.world.give(seat, hand, first_four, self.rng.one_of(seventh or hand ^ first_four))
        self.world.begin(self.dealer)
        return weight

    def _share_out(self, free: int) -> float:
        """Deal the free cards, the barred ones first. The weight undoes the bias of steering them."""
        barred = 0
        for seat in range(4):
            self.room[seat] = 8 - bits.count(self.hands[seat])
            if self.room[seat]:
                barred |= self.barred[seat]
        weight = 1.0
        for left in range(bits.count(free), 0, -1):
            card = bits.first(free & barred or free)
            free ^= bits.bit(card)
            places = 0
            for seat in range(4):
                places += 0 if self.barred[seat] >> card & 1 else self.room[seat]
            if not places:
                return 0.0
            if places < left:
                weight = weight * places / left
            place = self.rng.below(places)
            for seat in range(4):
                place -= 0 if self.barred[seat] >> card & 1 else self.room[seat]
                if place < 0:
                    self.hands[seat] |= bits.bit(card)
                    self.room[seat] -= 1
                    break
        return weight
