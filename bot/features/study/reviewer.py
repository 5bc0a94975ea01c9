"""Reviews, worked out off the event loop and kept while people are reading them."""

from collections.abc import Sequence
from typing import NamedTuple

from async_lru import alru_cache

from bot.ai.call_odds import CallOdds, calls_in, odds_of
from bot.ai.mistakes import Mistake, Study, mistakes_among, study
from bot.ai.review import REVIEW_EFFORT
from bot.ai.weakness import JudgedDeal, Weakness, weakness_in
from bot.engine import Match, Record
from bot.features.history.past import PastDeal
from bot.features.study.worker import Busy, Worker

MOST_WAITING = 8
MOST_MATCHES = 4  # of those places, so that a round's end leaves room for the review of a deal
MOST_KEPT = 256
MOST_IN_A_DEAL, MOST_IN_A_MATCH = 5, 3


class Costly(NamedTuple):
    """One of a player's mistakes in a match."""

    deal: PastDeal
    mistake: Mistake


class Reviewer:
    """A cache of reviews in front of one thread. Four players who open the same deal at once share one job.

    Its methods raise `Busy`. They blame nobody for a move that a computer made for them.
    """

    def __init__(self) -> None:
        self._worker = Worker("review", MOST_WAITING)
        self._matches = 0
        self.study = alru_cache(MOST_KEPT)(self._study)
        self._among = alru_cache(MOST_KEPT)(self._mistakes_among)

    def close(self) -> None:
        self._worker.close()

    async def review(self, deal: PastDeal, including: int | None = None) -> Study:
        """With the costliest mistakes in the order of play, and the move at that place if it is a lesser one."""
        chances, found = await self.study(deal.record, deal.match)
        named = [each for each in found if deal.story.is_own(each.number)][:MOST_IN_A_DEAL]
        if including is not None and deal.story.is_own(including) and all(each.number != including for each in named):
            named += await self._among(deal.record, (including,), deal.match)
        return Study(chances, tuple(sorted(named, key=lambda each: each.number)))

    async def odds(self, deal: PastDeal, number: int) -> CallOdds | None:
        """The chance of the contract, if the move at this place is a call."""
        return await self._worker.run(odds_of, deal.record, number) if number in calls_in(deal.record) else None

    async def costliest(self, deals: Sequence[PastDeal], user_id: int) -> list[Costly]:
        """A player's worst moves in these deals."""
        judged = zip(deals, await self._judged(deals, user_id), strict=True)
        found = [Costly(deal, mistake) for deal, each in judged for mistake in each.mistakes]
        return sorted(found, key=lambda each: -each.mistake.cost)[:MOST_IN_A_MATCH]

    async def weakness(self, deals: Sequence[PastDeal], user_id: int) -> Weakness | None:
        return await self._worker.run(weakness_in, await self._judged(deals, user_id))

    async def _judged(self, deals: Sequence[PastDeal], user_id: int) -> list[JudgedDeal]:
        """Each deal is a job of its own, so other readers get their turns."""
        if self._matches == MOST_MATCHES:
            raise Busy
        self._matches += 1
        try:
            own = [(deal, deal.moves_of(user_id)) for deal in deals]
            return [
                JudgedDeal(deal.record, moves, await self._among(deal.record, moves, deal.match)) for deal, moves in own
            ]
        finally:
            self._matches -= 1

    async def _study(self, record: Record, match: Match) -> Study:
        return await self._worker.run(study, record, match, REVIEW_EFFORT)

    async def _mistakes_among(self, record: Record, numbers: tuple[int, ...], match: Match) -> tuple[Mistake, ...]:
        return await self._worker.run(mistakes_among, record, numbers, match, REVIEW_EFFORT)
