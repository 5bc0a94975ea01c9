import asyncio
import os
import random

import pytest

from bot.ai import Level
from bot.engine import STANDARD, Match, view_of
from bot.tables import thinker as thinking
from tests.deals import find

DEAL = find(random.Random(1), lambda deal: not deal.turns, STANDARD)
VIEW = view_of(DEAL, DEAL.to_move)


class Bench:
    """A thinker on two cores, and the milliseconds that it has given for each move."""

    def __init__(self, monkeypatch):
        monkeypatch.setattr(os, "cpu_count", lambda: 2)
        monkeypatch.setattr(thinking, "choose", self._choose)
        self.time, self.given = 0, []
        self.thinker = thinking.Thinker(400, lambda: self.time)

    async def move(self, table_id, pace=1.2):
        await self.thinker.move(table_id, VIEW, Level.EXPERT, Match(), pace)
        return self.given[-1]

    def _choose(self, view, _level, *, effort, **_):
        self.given.append(effort.ms)
        return view.legal[0]


@pytest.fixture
def bench(monkeypatch):
    bench = Bench(monkeypatch)
    yield bench
    bench.thinker.close()


async def test_a_quiet_bot_thinks_for_as_long_as_the_setting_and_the_pace_allow(bench):
    assert await bench.move(1) == 400
    assert await bench.move(1, pace=0) == 400
    assert 100 < await bench.move(1, pace=0.25) < 250


async def test_thinking_shrinks_while_many_tables_ask_and_grows_back(bench):
    for table_id in range(200):
        await bench.move(table_id)
    assert 1 <= bench.given[-1] <= 10
    bench.time += 60
    assert await bench.move(1) == 400


async def test_a_crowd_that_asks_at_once_is_served_within_one_pace(bench):
    await asyncio.gather(*(bench.move(table_id) for table_id in range(200)))
    assert len(bench.given) == 200
    assert sum(bench.given) < 1200
