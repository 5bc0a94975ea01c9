"""Self-play: at each decision every move is played out on the true deal, and the ratings move towards the results."""

from array import array

from bot.ai.kernel import bits, codes
from bot.ai.kernel.dice import Dice
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.engine import Rules


class Learner:
    """Improves the weights in place. `exact` holds them unrounded, and `visits` counts each row's lessons."""

    def __init__(
        self, rules: Rules, weights: "array[int]", exact: "array[float]", visits: "array[int]", seed: int
    ) -> None:
        self.policy = Policy(weights)
        self.exact = exact
        self.visits = visits
        self.dice = Dice(seed)
        self.deal = Position(rules)
        self.trial = Position(rules)
        self.errors = [0.0] * 16
        self.emphasis = [0.0] * 16
        self.steps = [0.0] * 144  # WIDTH each for the situation, the suit and the move
        self.slip = 0.04  # how often a move is random, so that the policy also meets the mistakes of others
        self.point = 0.006  # what a card point is worth beside the deal, so that decided deals are played sensibly

    def practise(self, deals: int, rate: float, temperature: float, blur: float, earlier: int) -> None:
        """Learn from so many deals, after `earlier` ones.

        `blur` softens the edge between made and failed over so many card points, which makes the results less noisy.
        """
        self.blur, self.earlier = blur, earlier
        for _ in range(deals):
            self._shuffle()
            while not self.deal.over():
                moves = self.policy.candidates(self.deal, self.deal.legal())
                if moves & moves - 1:
                    studies = not self._decided() or self.dice.below(4) == 0
                    if studies:
                        self._try_each(moves)
                    self.policy.share_out(self.deal, moves, temperature)
                    if studies:
                        self._correct(rate)
                    slips = self.deal.phase != codes.SINGLE_HAND and self.dice.fraction() < self.slip
                    self.deal.play(self.dice.one_of(moves) if slips else self.policy.draw(self.dice))
                else:
                    self.deal.play(bits.first(moves))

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
            first_four = self.dice.some_of(deck, 4)
            later = self.dice.some_of(deck ^ first_four, 4)
            deck ^= first_four | later
            self.deal.give(seat, first_four | later, first_four, self.dice.one_of(later))
        self.deal.begin(self.dice.below(4))

    def _decided(self) -> bool:
        if self.deal.phase != codes.TRICKS or self.deal.single or not self.deal.revealed:
            return False
        side = self.deal.declarer & 1
        most = 28 + self.deal.last_trick_point - self.deal.points[1 - side]
        return self.deal.points[side] >= self.deal.target or most < self.deal.target

    def _try_each(self, moves: int) -> None:
        side, place = self.deal.seat & 1, 0
        while moves:
            self.trial.copy(self.deal)
            self.trial.play(bits.first(moves))
            self.policy.play_out(self.trial)
            result = 0.5 * (self.trial.outcome() - codes.VOID)
            if result != 0 and not self.trial.single:
                margin = self.trial.points[self.trial.declarer & 1] - self.trial.target + 0.5
                result = 0.5 * margin / bits.sqrt(margin * margin + self.blur * self.blur)
            if self.trial.declarer & 1 != side:
                result = -result
            if self.deal.phase == codes.TRICKS:
                result += self.point * self.trial.points[side]
            elif self.deal.phase >= codes.DOUBLING:
                result = result * self.trial.stake / self.deal.stake
            self.errors[place] = result
            moves &= moves - 1
            place += 1

    def _correct(self, rate: float) -> None:
        """One step of least squares on the differences between moves, with most weight on the likely ones."""
        size, mean = self.policy.features.size, 0.0
        for place in range(size):
            self.errors[place] -= self.policy.ratings[place] / (codes.UNIT + 0.0)
            self.emphasis[place] = 0.9 * self.policy.shares[place] + 0.1 / size
            mean += self.emphasis[place] * self.errors[place]
        for unit in range(2 * codes.WIDTH):
            self.steps[unit] = 0.0
        for place in range(size - 1, -1, -1):
            step = rate * self.emphasis[place] * (self.errors[place] - mean)
            for unit in range(codes.WIDTH):
                active = self.policy.sums[(2 + place) * codes.WIDTH + unit] > 0
                change = active * (step if unit < codes.WIDTH // 2 else -step)
                self.steps[unit] += change
                self.steps[codes.WIDTH + unit] += change
                self.steps[2 * codes.WIDTH + unit] = change
            start, own = self.policy.features.ends[place], self.policy.features.own_from[place]
            self._shift_rows(2, own, self.policy.features.ends[place + 1])
            if own > start:
                self._shift_rows(1, start, own)
                for unit in range(codes.WIDTH):
                    self.steps[codes.WIDTH + unit] = 0.0
        self._shift_rows(0, 0, self.policy.features.ends[0])

    def _shift_rows(self, slot: int, start: int, end: int) -> None:
        for index in range(start, end):
            row = self.policy.features.rows[index]
            self.visits[row] += 1
            boost = min(bits.sqrt((self.earlier + 300.0) / (self.visits[row] + 300)), 10.0)  # rare rows learn faster
            for unit in range(codes.WIDTH):
                self.exact[row * codes.WIDTH + unit] += boost * self.steps[slot * codes.WIDTH + unit]
            for unit in range(codes.WIDTH):
                self.policy.weights[row * codes.WIDTH + unit] = bits.whole(self.exact[row * codes.WIDTH + unit])
