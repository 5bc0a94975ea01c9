"""The learned policy: a small integer network that rates each move on the mover's own knowledge."""

from array import array

from bot.ai.kernel import bits, codes
from bot.ai.kernel.dice import Dice
from bot.ai.kernel.features import Features
from bot.ai.kernel.position import Position


class Policy:
    """The shared weights with one thread's working space.

    A move's rows are summed. Its rating is the positive sums of the first half less those of the second.
    """

    def __init__(self, weights: "array[int]") -> None:
        self.weights = weights
        self.features = Features()
        self.sums = [0] * 864  # WIDTH for the situation, for the suit, and for each of 16 moves
        self.ratings = [0] * 16
        self.shares = [0.0] * 16

    def candidates(self, position: Position, legal: int) -> int:
        """The legal moves worth telling apart. The pair is always declared, and a bid jumps by one at most."""
        if position.phase == codes.TRICKS:
            if legal >> codes.PAIR & 1:
                return bits.bit(codes.PAIR)
            return bits.distinct(bits.cards_in(legal), position.gone) | legal & bits.bit(codes.REVEAL)
        if position.phase == codes.AUCTION:
            return legal & bits.bit(codes.BID + position.lowest_bid() + 2) - 1
        return legal

    def rate(self, position: Position, moves: int) -> int:
        """Rate these moves, lowest number first, and give the place of the best."""
        self.features.describe(position, moves)
        for unit in range(codes.WIDTH):
            self.sums[codes.WIDTH + unit] = 0
        self._add_rows(0, 1, 0, self.features.ends[0])
        best = 0
        for place in range(self.features.size):
            start, own = self.features.ends[place], self.features.own_from[place]
            if own > start:
                self._add_rows(1, 0, start, own)
            self._add_rows(2 + place, 1, own, self.features.ends[place + 1])
            self.ratings[place] = self._output(2 + place)
            if self.ratings[place] > self.ratings[best]:
                best = place
        return best

    def share_out(self, position: Position, moves: int, temperature: float) -> None:
        """Fill `shares` with the chance of each move: a softmax of the ratings."""
        top = self.ratings[self.rate(position, moves)]
        total = 0.0
        for place in range(self.features.size):
            self.shares[place] = bits.exp((self.ratings[place] - top) / (temperature * codes.UNIT))
            total += self.shares[place]
        for place in range(self.features.size):
            self.shares[place] /= total

    def draw(self, dice: Dice) -> int:
        """A move, by its share."""
        rest = dice.fraction()
        for place in range(self.features.size - 1):
            rest -= self.shares[place]
            if rest < 0:
                return self.features.moves[place]
        return self.features.moves[self.features.size - 1]

    def favourite(self, position: Position) -> int:
        moves = self.candidates(position, position.legal())
        if not moves & moves - 1:
            return bits.first(moves)
        best = self.rate(position, moves)
        return self.features.moves[best]

    def play_out(self, position: Position) -> None:
        while not position.over():
            position.play(self.favourite(position))

    def _add_rows(self, into: int, base: int, start: int, end: int) -> None:
        total = [0] * 48  # a local array stays in vector registers
        for unit in range(codes.WIDTH):
            total[unit] = self.sums[base * codes.WIDTH + unit]
        for index in range(start, end):
            row = self.features.rows[index] * codes.WIDTH
            for unit in range(codes.WIDTH):
                total[unit] += self.weights[row + unit]
        for unit in range(codes.WIDTH):
            self.sums[into * codes.WIDTH + unit] = total[unit]

    def _output(self, slot: int) -> int:
        start, rating = slot * codes.WIDTH, 0
        for unit in range(codes.WIDTH // 2):
            gain, loss = self.sums[start + unit], self.sums[start + codes.WIDTH // 2 + unit]
            rating += max(gain, 0) - max(loss, 0)
        return rating
