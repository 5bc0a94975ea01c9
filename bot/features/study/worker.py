"""One thread with a short queue, so that study can neither crowd out live tables nor pile up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.i18n import N_, Refusal

P = ParamSpec("P")
T = TypeVar("T")


class Busy(Refusal):
    """The queue is full."""

    def __init__(self) -> None:
        super().__init__(N_("I have too much to think about just now. Please try again in a moment."))


class Worker:
    """A thread that runs one job at a time, and refuses one more when `most` are running or waiting."""

    def __init__(self, name: str, most: int) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._free_places = most

    async def run(self, job: Callable[P, T], *args: P.args, **kw: P.kwargs) -> T:
        if not self._free_places:
            raise Busy
        self._free_places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, partial(job, *args, **kw))
        finally:
            self._free_places += 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
