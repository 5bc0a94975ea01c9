"""Letting redraws through one at a time, so that answers to taps go ahead of them."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Hashable
from enum import Enum, auto
from itertools import cycle

from bot.connection.web_api import REQUESTS, RateLimiter
from bot.ui.delivery.picture_queue import PictureQueue

FRAMES_BY_BOT_TOKEN = REQUESTS - 4  # the rest are for pings, threads and a new deal's second message
_IDLE_SECONDS = 0.0002  # a round of the event loop that is over so soon had nothing to do
_MOST_ROUNDS = 12  # that a redraw waits for an idle one: about as many as an answer takes
BACKLOG = 128  # waiting messages, past which they are spaced out
_BUSY_SHARE = 0.8  # of the event loop's time that is then used; a fuller loop keeps taps waiting
_LONGEST_GAP, _CATCH_UP = 0.02, 0.016  # seconds; the second is as late as Windows ends a sleep


class Lane(Enum):
    """What kind of message waits."""

    TURN = auto()  # a hand that its table is waiting for, or that has new cards
    TABLE = auto()
    ONLOOKER = auto()  # a hand that only follows the play


_SHARES = (Lane.TURN, Lane.TABLE, Lane.TURN, Lane.TABLE, Lane.TURN, Lane.ONLOOKER)  # while no lane is empty


class RedrawQueue:
    """Where a message waits before it looks at its table, so that the frames in between are never made."""

    def __init__(self, pictures: PictureQueue) -> None:
        self._pictures = pictures
        self._frames_by_bot_token = RateLimiter(FRAMES_BY_BOT_TOKEN)
        self._lanes = {lane: OrderedDict[Hashable, asyncio.Future[None]]() for lane in Lane}
        self._next_lanes = cycle([self._lanes[lane] for lane in _SHARES])
        self._loop_times: deque[float] = deque(maxlen=64)  # the loop's processor time at the latest admissions
        self._due = 0.0
        self._usher: asyncio.Task[None] | None = None

    async def admit(self, lane: Lane, message: Hashable) -> None:
        admitted = self._lanes[lane][message] = asyncio.get_running_loop().create_future()
        if self._usher is None or self._usher.done():
            self._usher = asyncio.create_task(self._let_through(), name="redraws")
        await admitted

    def hurry(self, hand: Hashable) -> None:
        """The turn has come to a hand that may be waiting as an onlooker."""
        if admitted := self._lanes[Lane.ONLOOKER].pop(hand, None):
            self._lanes[Lane.TURN][hand] = admitted

    async def admit_table(self, *, by_bot_token: bool) -> None:
        """`admit`, and wait for room for a request and a picture too."""
        if by_bot_token:
            await self._frames_by_bot_token.wait()
        await self.admit(Lane.TABLE, object())
        await self._pictures.wait_for_room()

    def close(self) -> None:
        if self._usher:
            self._usher.cancel()

    async def _let_through(self) -> None:
        while any(self._lanes.values()):
            await asyncio.sleep(0)  # the last one's turn
            await self._keep_pace()
            await _until_idle()
            _message, admitted = next(filter(None, self._next_lanes)).popitem(last=False)
            if not admitted.cancelled():
                admitted.set_result(None)

    async def _keep_pace(self) -> None:
        """A redraw costs most when Discord's answer and the next tap come back, so a burst sent now would jam then."""
        times = self._loop_times
        times.append(time.thread_time())
        if sum(map(len, self._lanes.values())) > BACKLOG:
            gap, now = min((times[-1] - times[0]) / len(times) / _BUSY_SHARE, _LONGEST_GAP), time.perf_counter()
            self._due = max(self._due + gap, now - _CATCH_UP)
            await asyncio.sleep(self._due - now)


async def _until_idle() -> None:
    for _ in range(_MOST_ROUNDS):
        began = time.perf_counter()
        await asyncio.sleep(0)
        if time.perf_counter() - began < _IDLE_SECONDS:
            return
