"""Hints, worked out off the event loop."""

from bot.ai import Effort
from bot.ai.hint import Advice, hint
from bot.engine import Match, View
from bot.features.study.worker import Worker


class Hints:
    """Gives the expert's move for a seat's view, and a reason."""

    def __init__(self, worker: Worker, think_ms: float) -> None:
        self._worker = worker
        self._effort = Effort(ms=think_ms)

    async def for_view(self, view: View, match: Match) -> Advice:
        return await self._worker.run(hint, view, match=match, effort=self._effort, seed=0)
