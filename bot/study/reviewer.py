"""Reviews, worked out off the event loop and kept while people are reading them."""

from async_lru import alru_cache

from bot.ai.review import Review, review
from bot.engine import Record
from bot.study.worker import Worker

MOST_WAITING = 8
MOST_KEPT = 256


class Reviewer:
    """A cache of reviews in front of one thread. Four players who open the same deal at once share one job."""

    def __init__(self) -> None:
        self._worker = Worker("review", MOST_WAITING)
        self.review = alru_cache(MOST_KEPT)(self._work_out)

    def close(self) -> None:
        self._worker.close()

    async def _work_out(self, record: Record) -> Review:
        """Raises `Busy`."""
        return await self._worker.run(review, record)
