import asyncio
import random

import pytest

from bot.ui.delivery.budget import Budget


class Clock:
    """Time that passes only in sleeps."""

    time = 1000.0

    def now(self):
        return self.time


@pytest.fixture
def clock(monkeypatch):
    clock, real_sleep = Clock(), asyncio.sleep

    async def sleep(seconds):
        await real_sleep(0)
        clock.time += seconds

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return clock


async def sent_at(budget, clock):
    await budget.spend()
    return clock.now()


async def test_no_second_at_discord_holds_more_than_fifty_even_when_the_network_bunches_them(clock):
    budget, rng = Budget(clock.now), random.Random(29)
    sent = await asyncio.gather(*(sent_at(budget, clock) for _ in range(500)))
    assert sent == sorted(sent)
    assert sent[-1] - sent[0] < 500 / 40
    arrived = sorted(time + rng.uniform(0, 0.09) for time in sent)
    assert min(later - earlier for earlier, later in zip(arrived, arrived[50:], strict=False)) > 1


async def test_a_quiet_bot_never_waits(clock):
    budget = Budget(clock.now)
    for _ in range(200):
        clock.time += 1 / 40
        asked = clock.now()
        assert await sent_at(budget, clock) == asked


async def test_a_clock_that_is_set_back_holds_nothing_up_for_long(clock):
    budget = Budget(clock.now, requests=1)
    await budget.spend()
    clock.time = 0
    assert await sent_at(budget, clock) < 2
