import asyncio
import random

import pytest

from bot.engine import STANDARD, Record
from bot.study import reviewer as module
from bot.study.reviewer import MOST_WAITING, Reviewer
from bot.study.worker import Busy
from tests.deals import after, random_deal


@pytest.fixture
def reviewer():
    reviewer = Reviewer()
    yield reviewer
    reviewer.close()


def records(count):
    """Deals that are thrown in, which take no time to review."""
    deals = (random_deal(random.Random(seed), STANDARD) for seed in range(count))
    return [Record.of(after(deal, "pass, pass, pass, pass")) for deal in deals]


async def test_readers_of_one_deal_share_one_job(reviewer):
    found = await asyncio.gather(*map(reviewer.review, records(1) * 3 * MOST_WAITING))
    assert all(each is found[0] for each in found)


async def test_a_full_queue_refuses_and_recovers(reviewer):
    many = records(MOST_WAITING + 2)
    found = await asyncio.gather(*map(reviewer.review, many), return_exceptions=True)
    assert [isinstance(each, Busy) for each in found] == [False] * MOST_WAITING + [True] * 2
    assert await reviewer.review(many[-1]) == ((), ())


async def test_the_review_read_longest_ago_is_dropped(monkeypatch):
    monkeypatch.setattr(module, "MOST_KEPT", 2)
    reviewer = Reviewer()
    first, second, third = records(3)
    found = [await reviewer.review(each) for each in (first, second, first, third)]
    assert await reviewer.review(first) is found[0]
    assert await reviewer.review(second) is not found[1]
    reviewer.close()
