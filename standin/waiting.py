"""Waiting for what another process does."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


async def until(look: Callable[[], T | None], seconds: float = 30) -> T:
    """The first true value that `look` gives. Raises `TimeoutError`."""
    async with asyncio.timeout(seconds):
        while not (found := look()):  # noqa: ASYNC110 - a file or a process sets no event
            await asyncio.sleep(0.005)
    return found
