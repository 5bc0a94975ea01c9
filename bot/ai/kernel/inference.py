"""How likely another player's move was, given the cards that a sampled deal gives them."""

from array import array

from bot.ai.kernel import bits, codes, features
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.ai.kernel.tuning import Tuning


class Inference:
    """A model of the other players. Each keeps close to the policy or follows it loosely, and their moves tell which.

    Their calls and their cards are judged apart, since many who bid by the book do not play by it.
    """

    def __init__(self, seat: int, policy: Policy, tuning: Tuning) -> None:
        self.policy = policy
        self.temperature, self.doubt = tuning.temperature, tuning.doubt
        self.close_temperature, self.close_doubt = tuning.close_temperature, tuning.close_doubt
        self.drift = tuning.drift
        opponent = (tuning.opponent_bids_closely, tuning.opponent_plays_closely)
        partner = (tuning.partner_is_close, tuning.partner_is_close)
        self.at_first = [chance for other in range(4) for chance in (partner if other == seat ^ 2 else opponent)]
        self.close = [0.0] * 8  # by seat, the chance that it keeps close in its calls, and in its cards
        self.keys = array("Q", bytes(8 * 16384))  # late in a deal few hands are possible, and each comes up often
        self.verdicts = array("d", bytes(16 * 16384))  # for each key, the move's chance if close, and if loose

    def begin(self) -> None:
        for index in range(8):
            self.close[index] = self.at_first[index]

    def likelihood(self, turn: int, world: Position, legal: int, move: int) -> float:
        """The chance of this move. All calls with one `turn` must share the public history."""
        key = bits.scrambled(bits.scrambled(_knowledge(world) | bits.bit(48) * (64 * turn + move)) ^ legal)
        slot = bits.scaled(key, 16384)
        if self.keys[slot] != key:
            self.keys[slot] = key
            self._judge(slot, world, legal, move)
        index = 2 * world.seat + (world.phase == codes.TRICKS)
        chance = self.close[index] * self.verdicts[2 * slot] + (1 - self.close[index]) * self.verdicts[2 * slot + 1]
        self.close[index] *= self.verdicts[2 * slot] / chance
        return chance

    def _judge(self, slot: int, world: Position, legal: int, move: int) -> None:
        if_close = if_loose = spread = 1.0
        doubt = self.doubt
        if move != codes.PAIR and legal >> codes.PAIR & 1:
            legal ^= bits.bit(codes.PAIR)
            if_close, if_loose = self.close_doubt, self.doubt
        moves = self.policy.candidates(world, legal)
        if world.phase == codes.AUCTION or world.phase == codes.SECOND_BID:
            lowest = codes.BID + world.lowest_bid()
            moves = legal & (bits.bit(codes.PASS) | bits.bit(max(move, lowest)))
            if move > lowest:  # the policy seldom jumps with any hand, but still knows which hands come closest
                spread, doubt = min(1 + move - lowest, 4), self.close_doubt
        elif world.phase == codes.TRUMP:
            doubt = self.close_doubt
        elif not moves >> move & 1:
            move += bits.first(moves >> move)  # its equal, which most players would have played
            if_close, if_loose = if_close * self.close_doubt, if_loose * 0.6
        if moves & moves - 1:
            earlier = moves & bits.bit(move) - 1
            place, best = bits.count(earlier) + bits.count(earlier >> 32), self.policy.rate(world, moves)
            drift = self.drift * world.tricks
            if_close *= self._chance(place, best, spread * self.close_temperature + drift, self.close_doubt)
            if_loose *= self._chance(place, best, spread * self.temperature + drift, doubt)
        self.verdicts[2 * slot], self.verdicts[2 * slot + 1] = if_close, if_loose

    def _chance(self, place: int, best: int, temperature: float, doubt: float) -> float:
        self.policy.share_out(best, temperature)
        return (1 - doubt) * self.policy.shares[place] + doubt / self.policy.features.size


def _knowledge(world: Position) -> int:
    """All that the seat to move knows and the table does not, in 48 bits."""
    if world.phase == codes.AUCTION:  # hands that look alike to the policy share a verdict: a few hundred serve for all
        looks = 0
        for suit in range(4):
            looks += bits.scrambled(features.look(bits.holding(world.first_four[world.seat], suit))) >> 18
        return looks
    cards = world.first_four[world.seat] if world.phase <= codes.DOUBLING else world.hands[world.seat]
    if world.seat != world.declarer or world.phase <= codes.TRUMP:
        return cards
    return cards | bits.bit(32) * (8 * bits.first(world.face_down | bits.bit(32)) + world.trump)
