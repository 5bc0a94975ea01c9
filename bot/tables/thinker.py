"""Computer players' thinking, off the event loop and within a budget that shrinks under load."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.ai import Effort, choose, simple_move
from bot.ai.cast import Computer
from bot.engine import Match, Move, View
from bot.faults import traced

log = logging.getLogger(__name__)

GRACE_SECONDS = 2.0  # past its budget, a player has overrun
_RECENT_SECONDS = 5.0
_MS_TO_SHARE = 2000  # among the tables that have asked lately, for each thinking thread


class Thinker:
    """Leaves one core to the event loop."""

    def __init__(self, think_ms: float, now: Callable[[], float]) -> None:
        self._think_ms = think_ms
        self._now = now
        self._threads = max(1, (os.cpu_count() or 1) - 1)
        self._turns = asyncio.Semaphore(self._threads)
        # Spare threads, so that a player that hangs does not take a working one with it.
        self._pool = ThreadPoolExecutor(self._threads + 8, thread_name_prefix="think")
        self._waiting = 0
        self._last_asked: dict[int, float] = {}

    async def move(self, table_id: int, view: View, level: Computer, match: Match, pause: float) -> Move:
        """A legal move, whatever the player does. Thinking fits inside the pause, in seconds, if there is one."""
        if len(view.legal) == 1:
            return view.legal[0]
        self._note_request(table_id)
        self._waiting += 1
        try:
            async with self._turns:
                ms = self._budget_ms(pause)
                player = partial(choose, view, level, match=match, effort=Effort(ms=ms), seed=secrets.randbits(63))
                async with asyncio.timeout(ms / 1000 + GRACE_SECONDS):
                    move = await asyncio.get_running_loop().run_in_executor(self._pool, player)
            if move not in view.legal:
                raise ValueError("an illegal move")
        except Exception as error:
            fault = "overran" if isinstance(error, TimeoutError) else f"raised {traced(error)}"
            log.error("Table %d, move %d: the %s player %s", table_id, len(view.turns), level, fault)
            return simple_move(view)
        finally:
            self._waiting -= 1
        return move

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _note_request(self, table_id: int) -> None:
        now = self._now()
        self._last_asked.pop(table_id, None)
        self._last_asked[table_id] = now
        while self._last_asked[oldest := next(iter(self._last_asked))] < now - _RECENT_SECONDS:
            del self._last_asked[oldest]

    def _budget_ms(self, pause: float) -> float:
        most = min(self._think_ms, 950 * pause) if pause else self._think_ms
        queue = max(1.0, self._waiting / self._threads)
        return max(1.0, min(most, _MS_TO_SHARE * self._threads / len(self._last_asked)) / queue)
