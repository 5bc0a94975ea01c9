"""What a running bot holds for study."""

from collections.abc import Callable

from bot.ai import Effort
from bot.ai.hint import Hint, hint
from bot.engine import Match, View
from bot.store.database import Database
from bot.study import past
from bot.study.daily import Daily
from bot.study.past import DealKey, PastDeal
from bot.study.reviewer import Reviewer
from bot.study.worker import Worker

MOST_WAITING = 32


class Desk:
    """Hints and daily moves share a worker. Reviews have another, so that a tap on a card never waits for one."""

    def __init__(self, database: Database, think_ms: float, now: Callable[[], float]) -> None:
        self._database = database
        self._think_ms = think_ms
        self._worker = Worker("study", MOST_WAITING)
        self.daily = Daily(database, self._worker, now)
        self.reviewer = Reviewer()

    async def open_deal(self, guild_id: int, key: DealKey) -> PastDeal:
        return await self._database.read(past.open_deal, guild_id, key, self.daily.date)

    async def hint(self, view: View, match: Match) -> Hint:
        return await self._worker.run(hint, view, match=match, effort=Effort(ms=self._think_ms), seed=0)

    def close(self) -> None:
        self._worker.close()
        self.reviewer.close()
