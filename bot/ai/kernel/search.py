"""Every move is played out on the same sampled deals, and those that clearly trail are dropped."""

from bot.ai.kernel import bits, codes
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.ai.kernel.sampler import Sampler
from bot.ai.kernel.solver import Solver
from bot.ai.kernel.tuning import Tuning
from bot.engine import Rules

try:
    import cython  # type: ignore[import-untyped]
except ImportError:
    from bot.ai.kernel import interpreted as cython


class Search:
    """The value of up to 16 moves to the seat to move.

    `payoffs` has that side's value for each ending, at `(worth * 2 + they declare) * 3 + outcome`.
    """

    def __init__(self, rules: Rules, sampler: Sampler, policy: Policy, payoffs: list[float], tuning: Tuning) -> None:
        self.sampler = sampler
        self.policy = policy
        self.trial = Position(rules)
        self.payoffs = payoffs
        playing = sampler.world.phase == codes.TRICKS
        self.bidding, self.stake_prior = sampler.world.phase <= codes.TRUMP, tuning.stake_prior
        self.prior_worlds = tuning.bid_prior if self.bidding else tuning.stake_prior
        if playing:
            self.prior_worlds = tuning.play_prior / (1 << 2 * sampler.world.tricks)
        elif rules.stakes == "stepped" and sampler.world.phase != codes.TRUMP:
            self.prior_worlds = tuning.stake_prior  # the policy did not learn these stakes
        if sampler.world.phase == codes.SINGLE_HAND or sampler.world.phase == codes.SECOND_BID:
            self.prior_worlds = min(self.prior_worlds, 4)  # self-play meets too few good ones to rate them
        self.point, self.confidence = tuning.point, tuning.confidence
        self.solver_share = tuning.solver_share if playing and not sampler.world.single else 0.0
        self.open_from = tuning.open_from if sampler.world.tricks < tuning.open_at_once else 0
        self.heaviest = tuning.heaviest
        if self.solver_share > 0:
            self.solver = Solver()
        self.size = self.alive = self.worlds = 0
        self.weight = self.squared_weight = 0.0
        self.verdicts = [0.0] * 3  # each outcome's share in one playout's value
        self.moves = [0] * 16
        self.priors = [0.0] * 16
        self.bonuses = [0.0] * 16
        self.latest = [0.0] * 16
        self.totals = [0.0] * 16
        self.for_score = [0.0] * 16  # the part of each total that is owed to the match score
        self.values = [0.0] * 16  # a dropped move keeps the value that it had
        self.spreads = [0.0] * 256  # for two moves, the sum of their squared weighted differences

    def consider(self, move: int, prior: float, bonus: float) -> None:
        """Add a move. Its `prior` fades as deals are sampled, and its `bonus` stays."""
        self.moves[self.size], self.priors[self.size], self.bonuses[self.size] = move, prior, bonus
        self.values[self.size] = prior + bonus
        self.alive |= 1 << self.size
        self.size += 1

    def run(self, worlds: int, seconds: float) -> None:
        """Sample until either limit is reached, or one move is left."""
        with cython.nogil:
            self._run(worlds, seconds)

    def _run(self, worlds: int, seconds: float) -> None:
        began, spent = bits.now(), 0.0
        # Evidence that hardly any deal fits must not make a fixed amount of work endless.
        while self.worlds < worlds and self.sampler.attempts < 2000 + 400 * self.worlds and spent < seconds:
            weight = self.sampler.attempt()
            if weight > 0:
                self._try_each(min(weight, self.heaviest * self.weight / self.worlds) if self.worlds > 8 else weight)
            spent = bits.now() - began
            if weight > 0 and self.confidence > 0 and self.worlds % 16 == 0:
                # Deals come faster as moves are dropped, so twice the pace so far is allowed for.
                self._drop_trailing(min(worlds, 2 * self.worlds * seconds / spent))
                if not self.alive & self.alive - 1:
                    return

    def _try_each(self, weight: float) -> None:
        self.worlds += 1
        self.weight += weight
        self.squared_weight += weight * weight
        effective = self.weight * self.weight / self.squared_weight
        trust = effective / (effective + self.prior_worlds)
        # The policy does not know the score, so its rating must not drown what the score adds to a bid.
        score_trust = effective / (effective + self.stake_prior) - trust
        for place in range(self.size):
            if self.alive >> place & 1:
                self.latest[place] = self._value(self.moves[place])
                self.totals[place] += weight * self.latest[place]
                mean = self.totals[place] / self.weight
                self.values[place] = trust * mean + (1 - trust) * self.priors[place] + self.bonuses[place]
                if self.bidding:
                    self.for_score[place] += weight * (self.latest[place] - self._deal_won())
                    self.values[place] += score_trust * self.for_score[place] / self.weight
                for other in range(place):
                    difference = weight * (self.latest[place] - self.latest[other])
                    self.spreads[16 * place + other] += difference * difference

    def _value(self, move: int) -> float:
        """The policy plays on, and once in each late trick the solver says how the deal should end from there.

        Each verdict takes its share of the value that is left, so a late slip of the policy's counts for little.
        """
        side, left, due = self.sampler.world.seat & 1, 1.0, self.open_from
        self.trial.copy(self.sampler.world)
        self.trial.play(move)
        for outcome in range(3):
            self.verdicts[outcome] = 0.0
        while not self.trial.over():
            if self.solver_share > 0 and due <= self.trial.tricks < 7:
                self.verdicts[self.solver.outcome(self.trial)] += left * self.solver_share
                left, due = left * (1 - self.solver_share), self.trial.tricks + 1
            self.trial.play(self.policy.favourite(self.trial))
        self.verdicts[self.trial.outcome()] += left
        value = self.point * self.trial.points[side] if self.sampler.world.phase == codes.TRICKS else 0.0
        for outcome in range(3):
            value += self.verdicts[outcome] * self._payoff(side, outcome)  # the playout says whether it is a rout
        return value

    def _deal_won(self) -> float:
        """The last playout's value if only this deal counted: a half either way."""
        made = 0.5 * (self.trial.outcome() - codes.VOID)
        return -made if (self.trial.declarer ^ self.sampler.world.seat) & 1 else made

    def _payoff(self, side: int, outcome: int) -> float:
        return self.payoffs[(self.trial.worth(outcome) * 2 + (self.trial.declarer & 1 != side)) * 3 + outcome]

    def _best(self) -> int:
        """The place of the best move still standing."""
        best = bits.first(self.alive)
        for place in range(self.size):
            if self.alive >> place & 1 and self.values[place] > self.values[best]:
                best = place
        return best

    def _drop_trailing(self, most_worlds: float) -> None:
        """Drop the moves that the deals still to come are unlikely to bring to the front."""
        best, effective = self._best(), self.weight * self.weight / self.squared_weight
        prior = min(self.prior_worlds, self.stake_prior) if self.bidding else self.prior_worlds
        unsettled = effective / (effective + prior) - effective / (effective * most_worlds / self.worlds + prior)
        for place in range(self.size):
            if place != best and self.alive >> place & 1:
                # The added spread allows for a deal that tells the two apart and has not come up yet.
                spread = self.spreads[16 * max(place, best) + min(place, best)] + self.squared_weight / self.worlds
                lead = self.values[best] - self.values[place]
                if lead + self.point > self.confidence * bits.sqrt(spread * max(unsettled, 0.0)) / self.weight:
                    self.alive ^= 1 << place
