"""Self-play: at each decision every move is played out on the true deal, and the ratings move towards the results."""

from array import array

from bot.ai.kernel import bits, codes, lanes
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.ai.kernel.random_stream import RandomStream
from bot.engine import Rules

try:
    import cython  # type: ignore[import-untyped]
except ImportError:
    from bot.ai.kernel import interpreted as cython


class Learner:
    """A trainer that improves the weights in place. `exact` holds them unrounded; `visits` counts a row's lessons."""

    def __init__(
        self, rules: Rules, weights: lanes.Shorts, exact: lanes.Floats, visits: "array[int]", seed: int
    ) -> None:
        self.policy = Policy(weights)
        self.player = Policy(weights)  # for the playouts, so that they leave the policy's sums alone
        self.owner = exact
        self.exact = lanes.floats(exact)
        self.visits = visits
        self.rng = RandomStream(seed)
        self.deal = Position(rules)
        self.trial = Position(rules)
        self.endings = [0] * 17  # of each move's playout, and of the one that the deal is following; 0 for none
        self.errors = [0.0] * 16
        self.emphasis = [0.0] * 16
        self.steps = [0.0] * 512  # a row each for the situation, the suit, the move, and the move's rectified sums
        self.slip = 0.02  # how often a move is random, so that the policy also meets the mistakes of others
        self.point = 0.005  # what a card point is worth beside the deal, so that decided deals are played sensibly
        self.inner_rate = 0.02  # the second layer's, as a share of the first's

    def practise(self, deals: int, rate: float, temperature: float, blur: float, earlier: int) -> None:
        """Learn from so many deals, after `earlier` ones.

        `blur` softens the edge between made and failed over so many card points, which makes the results less noisy.
        """
        self.rate, self.temperature, self.blur, self.earlier = rate, temperature, blur, earlier
        with cython.nogil:
            for row in range(codes.PAGES * codes.PAGE):
                lanes.round_row(self.policy.weights, self.exact, row)
            for _ in range(deals):
                self._shuffle()
                self.endings[16] = 0
                while not self.deal.over():
                    moves = self.policy.candidates(self.deal, self.deal.legal())
                    self.deal.play(self._study(moves) if moves & moves - 1 else bits.first(moves))

    def share_against(self, rival: Policy, deals: int) -> float:
        """The share of scored deals won against another policy, both without search, each deal from both sides."""
        won = scored = 0
        for _ in range(deals):
            self._shuffle()
            for side in range(2):
                self.trial.copy(self.deal)
                while not self.trial.over():
                    ours = self.trial.seat & 1 == side
                    self.trial.play(self.policy.favourite(self.trial) if ours else rival.favourite(self.trial))
                if self.trial.outcome() != codes.VOID:
                    scored += 1
                    won += (self.trial.outcome() == codes.MADE) == (self.trial.declarer & 1 == side)
        return won / (scored + 0.0)

    def _shuffle(self) -> None:
        deck = bits.in_every_suit(0xFF)
        for seat in range(4):
            first_four = self.rng.some_of(deck, 4)
            later = self.rng.some_of(deck ^ first_four, 4)
            deck ^= first_four | later
            self.deal.give(seat, first_four | later, first_four, self.rng.one_of(later))
        self.deal.begin(self.rng.below(4))

    def _decided(self) -> bool:
        if self.deal.phase != codes.TRICKS or self.deal.single or not self.deal.revealed:
            return False
        side = self.deal.declarer & 1
        most = 28 + self.deal.last_trick_point - self.deal.points[1 - side]
        return self.deal.points[side] >= self.deal.target or most < self.deal.target

    def _study(self, moves: int) -> int:
        """Learn from this decision, and choose a move."""
        favourite = self.policy.rate(self.deal, moves)
        self.policy.share_out(favourite, self.temperature)
        for place in range(self.policy.features.size):
            self.endings[place], self.emphasis[place] = 0, 0.0
        self.endings[favourite] = self.endings[16]
        if (not self._decided() or self.rng.below(4) == 0) and self._try_some(favourite):
            self._correct()
        slips = self.deal.phase != codes.SINGLE_HAND and self.rng.fraction() < self.slip
        chosen = self.rng.below(self.policy.features.size) if slips else self.policy.draw(self.rng)
        self.endings[16] = self.endings[chosen]
        return self.policy.features.moves[chosen]

    def _try_some(self, favourite: int) -> bool:
        """Play out the likely moves, and now and then an unlikely one, which then counts for more."""
        size, tried = self.policy.features.size, 0
        for place in range(size):
            share = self.policy.shares[place]
            chance = 1.0 if place == favourite else min(0.25 + 8 * share, 1.0)
            if self.rng.fraction() < chance:
                self.emphasis[place] = (0.95 * share + 0.05 / size) / chance
                tried += 1
        if tried == 1:
            return False
        for place in range(size):
            if self.emphasis[place] > 0:
                if not self.endings[place]:
                    self.endings[place] = self._play_out(self.policy.features.moves[place])
                self.errors[place] = self._result(self.endings[place]) - self.policy.ratings[place] / (codes.UNIT + 0.0)
        return True

    def _play_out(self, move: int) -> int:
        """The ending, a byte each for the stake, the declarers' side and outcome, their margin, and side 0's points."""
        self.trial.copy(self.deal)
        self.trial.play(move)
        self.player.play_out(self.trial)
        side = self.trial.declarer & 1
        margin = self.trial.points[side] - self.trial.target
        outcome = 2 * self.trial.outcome() + side
        return self.trial.stake | outcome << 8 | margin + 64 << 16 | self.trial.points[0] << 24

    def _result(self, ending: int) -> float:
        """What an ending is worth to the seat to move."""
        side, stake, outcome = self.deal.seat & 1, bits.holding(ending, 0), bits.holding(ending, 1) >> 1
        result = 0.5 * (outcome - codes.VOID)
        if outcome != codes.VOID and stake != 3:  # a single hand has no margin
            margin = bits.holding(ending, 2) - 63.5
            result = 0.5 * margin / bits.sqrt(margin * margin + self.blur * self.blur)
        if bits.holding(ending, 1) & 1 != side:
            result = -result
        if self.deal.phase == codes.TRICKS:
            return result + self.point * (1 - 2 * side) * bits.holding(ending, 3)
        return result * stake / self.deal.stake if self.deal.phase >= codes.DOUBLING else result

    def _correct(self) -> None:
        """One step of least squares on the differences between moves, with most weight on the likely ones."""
        size, mean, total = self.policy.features.size, 0.0, 0.0
        for place in range(size):
            mean += self.emphasis[place] * self.errors[place]
            total += self.emphasis[place]
        for unit in range(2 * codes.WIDTH):
            self.steps[unit] = 0.0
        for place in range(size - 1, -1, -1):
            start, own = self.policy.features.ends[place], self.policy.features.own_from[place]
            if self.emphasis[place] > 0:
                self._propagate(place, self.rate * self.emphasis[place] * (self.errors[place] - mean / total))
                self._shift_rows(2, own, self.policy.features.ends[place + 1])
            if own > start:
                self._shift_rows(1, start, own)
                for unit in range(codes.WIDTH):
                    self.steps[codes.WIDTH + unit] = 0.0
        self._shift_rows(0, 0, self.policy.features.ends[0])

    def _propagate(self, place: int, step: float) -> None:
        """Turn a step in a move's rating into steps in its sums, and correct the second layer on the way."""
        for unit in range(codes.WIDTH):
            self.steps[2 * codes.WIDTH + unit] = step if unit < codes.WIDTH // 2 else -step
            self.steps[3 * codes.WIDTH + unit] = max(self.policy.sums[place * codes.WIDTH + unit], 0)
        for inner in range(codes.INNER):
            if self.policy.inner[place * codes.INNER + inner]:
                row = self.policy.features.page + codes.PAGE - codes.INNER + inner
                change = step if inner < codes.INNER // 2 else -step
                lanes.add_scaled(self.steps, 2, self.exact, row, change / codes.INNER_SCALE)
                self._shift(row, 3, change * self.inner_rate)
        for unit in range(codes.WIDTH):
            self.steps[2 * codes.WIDTH + unit] *= self.policy.sums[place * codes.WIDTH + unit] > 0
        for slot in range(2):
            lanes.add_scaled(self.steps, slot, self.steps, 2, 1.0)

    def _shift_rows(self, slot: int, start: int, end: int) -> None:
        for index in range(start, end):
            row = self.policy.features.rows[index]
            boost = bits.sqrt((self.earlier + 300.0) / (self.visits[row] + 300))  # rare rows learn faster
            self._shift(row, slot, min(boost, 10.0))

    def _shift(self, row: int, slot: int, scale: float) -> None:
        self.visits[row] += 1
        lanes.add_scaled(self.exact, row, self.steps, slot, scale)
        lanes.round_row(self.policy.weights, self.exact, row)


def blend(one: lanes.Floats, other: lanes.Floats, kept: float) -> None:
    """Both become their mean. A feature's weights keep only a share of it, so that chance impressions fade."""
    for row in range(codes.PAGES * codes.PAGE):
        share = 0.5 * kept if row % codes.PAGE < codes.PAGE - codes.INNER else 0.5
        for index in range(row * codes.WIDTH, (row + 1) * codes.WIDTH):
            one[index] = other[index] = share * (one[index] + other[index])
