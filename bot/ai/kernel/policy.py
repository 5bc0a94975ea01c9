"""The learned policy: a small integer network that rates each move on the mover's own knowledge."""

from bot.ai.kernel import bits, codes, lanes
from bot.ai.kernel.features import Features
from bot.ai.kernel.position import Position
from bot.ai.kernel.random_stream import RandomStream


class Policy:
    """The shared weights with one thread's working space.

    A move's rows are summed and rectified, and feed a small second layer. In each layer, the first half of the units
    add to the rating and the second half take from it.
    """

    def __init__(self, weights: lanes.Shorts) -> None:
        self.owner = weights
        self.weights = lanes.shorts(weights)
        self.features = Features()
        self.sums = [0] * 2432  # a row for each of 16 moves, for the suit, for the situation, and of zeros
        self.inner = [0] * 256  # the second layer's units for each move
        self.ratings = [0] * 16
        self.shares = [0.0] * 16

    def candidates(self, position: Position, legal: int) -> int:
        """The legal moves worth telling apart.

        The pair is always declared. A bid jumps by one at most, or to where stepped stakes rise.
        """
        if position.phase == codes.TRICKS:
            if legal >> codes.PAIR & 1:
                return bits.bit(codes.PAIR)
            return bits.distinct(bits.cards_in(legal), position.gone) | legal & bits.bit(codes.REVEAL)
        if position.phase == codes.AUCTION:
            step = bits.bit(codes.BID + codes.FIRST_STEP) if position.stepped else 0
            return legal & (bits.bit(codes.BID + position.lowest_bid() + 2) - 1 | step)
        if position.phase == codes.SECOND_BID:
            steps = bits.bit(codes.BID + codes.SECOND_STEP)
            if position.bid < codes.FIRST_STEP:
                steps |= bits.bit(codes.BID + codes.LOWEST_SECOND_BID)
            return bits.bit(codes.PASS) | (legal & steps if position.stepped else 0)
        return legal

    def rate(self, position: Position, moves: int) -> int:
        """Rate these moves, lowest number first, and give the place of the best."""
        self.features.describe(position, moves)
        if position.phase == codes.SECOND_BID:
            return self._rate_second_bids(position)
        lanes.sum_rows(self.sums, 17, 18, self.weights, self.features.rows, 0, self.features.ends[0])
        best, layer = 0, self.features.page + codes.PAGE - codes.INNER
        for place in range(self.features.size):
            start, own = self.features.ends[place], self.features.own_from[place]
            if own > start:
                lanes.sum_rows(self.sums, 16, 17, self.weights, self.features.rows, start, own)
            lanes.sum_rows(self.sums, place, 16, self.weights, self.features.rows, own, self.features.ends[place + 1])
            self.ratings[place] = lanes.output(self.sums, place, self.weights, layer, self.inner)
            if self.ratings[place] > self.ratings[best]:
                best = place
        return best

    def _rate_second_bids(self, position: Position) -> int:
        """By rule of thumb, since the network never met one: a raise needs a point to spare, and 25 pays best."""
        spare = self.features.points_in_prospect(position) - 1
        best = 0
        for place in range(self.features.size):
            move = self.features.moves[place]
            bid = move - codes.BID if move - codes.BID >= codes.SECOND_STEP else codes.SECOND_STEP + 1
            self.ratings[place] = 0 if move == codes.PASS else int((spare - bid) * 0.02 * codes.UNIT)
            if self.ratings[place] > self.ratings[best]:
                best = place
        return best

    def share_out(self, best: int, temperature: float) -> None:
        """Fill `shares` with the chance of each move just rated: a softmax of the ratings."""
        top = self.ratings[best]
        total = 0.0
        for place in range(self.features.size):
            self.shares[place] = bits.exp((self.ratings[place] - top) / (temperature * codes.UNIT))
            total += self.shares[place]
        for place in range(self.features.size):
            self.shares[place] /= total

    def draw(self, rng: RandomStream) -> int:
        """The place of a move, by its share."""
        rest = rng.fraction()
        for place in range(self.features.size - 1):
            rest -= self.shares[place]
            if rest < 0:
                return place
        return self.features.size - 1

    def favourite(self, position: Position) -> int:
        moves = self.candidates(position, position.legal())
        if not moves & moves - 1:
            return bits.first(moves)
        best = self.rate(position, moves)
        return self.features.moves[best]

    def play_out(self, position: Position) -> None:
        while not position.over():
            position.play(self.favourite(position))
