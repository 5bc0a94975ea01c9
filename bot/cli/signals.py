"""Clean endings for the commands that run until they are told to stop."""

import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress


async def until_stopped(work: Awaitable[None]) -> None:
    """Await the work, and cancel it on SIGTERM or Ctrl+C so that its `finally` and `async with` blocks run."""
    task = asyncio.ensure_future(work)

    def cancel_once() -> None:
        if not task.cancelling():  # a second signal must not cut the closing short
            task.cancel()

    with suppress(NotImplementedError):  # Windows, where asyncio.run cancels on Ctrl+C by itself
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, cancel_once)
    with suppress(asyncio.CancelledError):
        await task
