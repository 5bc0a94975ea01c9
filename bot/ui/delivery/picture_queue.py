"""Drawing a screen's pictures, off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.faults import traced
from bot.ui.delivery.painter import Painter
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, Screen

log = logging.getLogger(__name__)

SHORT_QUEUE = 3
LONGEST_QUEUE = 30  # about a second of the slowest pictures, so that an answer is never late for its picture's sake
MOST_WAITING = 150  # tables; past a few seconds' wait, text now is better than a picture later


class PictureQueue:
    """The pictures that are waiting to be drawn, one at a time."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="draw")
        self._painter = Painter()
        self._queued = 0
        self._one_done = asyncio.Event()
        self._waiting = 0
        self._line = asyncio.Lock()

    async def draw(self, screen: Screen) -> tuple[Screen, dict[int, Picture]]:
        """The screen and its pictures by position, or the screen without them if they cannot be had soon."""
        drawings = {position: part for position, part in enumerate(screen.parts) if isinstance(part, Drawing)}
        if not drawings:
            return screen, {}
        if self._queued < LONGEST_QUEUE and self._waiting < MOST_WAITING:
            try:
                return screen, {position: await self._picture(part) for position, part in drawings.items()}
            except Exception as error:
                log.error("A picture could not be drawn, so its message goes as text: %s", traced(error))
        return screen.without_pictures(), {}

    async def wait_for_room(self) -> None:
        """Return when a picture would be drawn soon, or at once if so many wait that it would not be drawn at all."""
        if self._waiting >= MOST_WAITING:
            return
        self._waiting += 1
        try:
            async with self._line:
                while self._queued >= SHORT_QUEUE:
                    self._one_done.clear()
                    await self._one_done.wait()
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._painter.close()

    async def _picture(self, drawing: Drawing) -> Picture:
        draw = partial(drawing.draw, *drawing.args, **dict(drawing.keywords))
        self._queued += 1
        self._painter.wanted |= self._queued >= SHORT_QUEUE  # so a quiet bot saves the memory
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._painter.draw, draw)
        finally:
            self._queued -= 1
            self._one_done.set()
