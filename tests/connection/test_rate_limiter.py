import asyncio
import random

import pytest

from bot.connection import web_api
from bot.connection.web_api import RateLimiter


class Clock:
    """Time that passes only in sleeps."""

    time = 1000.0

    def monotonic(self):
        return self.time


@pytest.fixture
def clock(monkeypatch):
    clock, real_sleep = Clock(), asyncio.sleep

    async def sleep(seconds):
        await real_sleep(0)
        clock.time += seconds

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(web_api, "time", clock)
    return clock


async def sent_at(limiter, clock):
    await limiter.wait()
    return clock.time


async def test_no_second_at_discord_holds_more_than_fifty_even_when_the_network_bunches_them(clock):
    limiter, rng = RateLimiter(), random.Random(29)
    sent = await asyncio.gather(*(sent_at(limiter, clock) for _ in range(500)))
    assert sent == sorted(sent)
    assert sent[-1] - sent[0] < 500 / 40
    arrived = sorted(time + rng.uniform(0, 0.09) for time in sent)
    assert min(later - earlier for earlier, later in zip(arrived, arrived[50:], strict=False)) > 1


async def test_a_quiet_bot_never_waits(clock):
    limiter = RateLimiter()
    for _ in range(200):
        clock.time += 1 / 40
        asked = clock.time
        assert await sent_at(limiter, clock) == asked
