"""One decision's use of the kernel."""

import time
from collections.abc import Mapping, Sequence

from bot.ai.effort import Effort
from bot.ai.expert import weights
from bot.ai.kernel import codes
from bot.ai.kernel.encoding import code_of, word_of
from bot.ai.kernel.evidence import Evidence
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.random_stream import RandomStream
from bot.ai.kernel.sampler import Sampler
from bot.ai.kernel.search import Search
from bot.ai.kernel.tuning import Tuning
from bot.engine import Move

_DEFAULT_WORK = 1000  # for an effort that sets no limit
_ENDLESS = 10**6


class Analysis:
    """The policy's ratings and the search for one decision, whose clock starts here.

    It shares only the weights, which never change, so each thread may have its own.
    """

    def __init__(self, evidence: Evidence, seed: int, tuning: Tuning) -> None:
        self._began = time.perf_counter()
        self._evidence, self._tuning = evidence, tuning
        self._policy = Policy(weights.load())
        self._sampler = Sampler(evidence, self._policy, RandomStream(seed), tuning)
        self._sampler.sketch()

    def candidates(self, legal: Sequence[Move]) -> list[Move]:
        """The moves worth telling apart: of equal cards, only the lowest."""
        wanted = self._policy.candidates(self._sampler.world, word_of(legal))
        return [move for move in legal if wanted >> code_of(move) & 1]

    def ratings(self, moves: Sequence[Move]) -> dict[Move, float]:
        """The policy's opinion at a glance, in deals won. Only the differences mean anything. Ask before searching."""
        self._policy.rate(self._sampler.world, word_of(moves))
        rated = zip(sorted(moves, key=code_of), self._policy.ratings, strict=False)
        return {move: rating / codes.UNIT for move, rating in rated}

    def search(
        self, priors: Mapping[Move, float], bonuses: Mapping[Move, float], payoffs: list[float], effort: Effort
    ) -> dict[Move, float]:
        """The value of each move that the search has not dropped."""
        search = Search(self._evidence.rules, self._sampler, self._policy, payoffs, self._tuning)
        for move, prior in priors.items():
            search.consider(code_of(move), prior, bonuses.get(move, 0.0))
        if effort.ms is None:
            work, seconds = _DEFAULT_WORK, float(_ENDLESS)
        else:
            work, seconds = _ENDLESS, self._began + effort.ms / 1000 - time.perf_counter()
        search.run(work if effort.work is None else min(effort.work, _ENDLESS), seconds)
        values = search.values
        return {move: values[place] for place, move in enumerate(priors) if search.alive >> place & 1}
