"""Reviews, worked out off the event loop and kept while people are reading them."""

import asyncio
from collections import OrderedDict

from bot.ai.review import Review, review
from bot.engine import Record
from bot.study.worker import Worker

MOST_WAITING = 8
MOST_KEPT = 256


class Reviewer:
    """Four players who open the same deal at once share one job."""

    def __init__(self) -> None:
        self._worker = Worker("review", MOST_WAITING)
        self._kept: OrderedDict[Record, Review] = OrderedDict()
        self._working: dict[Record, asyncio.Task[Review]] = {}

    async def review(self, record: Record) -> Review:
        """Raises `Busy`."""
        if record in self._kept:
            self._kept.move_to_end(record)
            return self._kept[record]
        if record not in self._working:
            self._working[record] = asyncio.create_task(self._work_out(record), name="review")
        return await asyncio.shield(self._working[record])

    def close(self) -> None:
        self._worker.close()

    async def _work_out(self, record: Record) -> Review:
        try:
            self._kept[record] = found = await self._worker.run(review, record)
        finally:
            del self._working[record]
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)
        return found
