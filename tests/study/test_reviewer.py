import asyncio
import random

import pytest

from bot.engine import STANDARD, Match, Record
from bot.engine.shuffle import Shuffle
from bot.features.history.past import PastDeal
from bot.features.study import reviewer as module
from bot.features.study.reviewer import MOST_MATCHES, MOST_WAITING, Reviewer
from bot.features.study.worker import Busy
from bot.people import Person
from tests.deals import random_deal


@pytest.fixture
def reviewer():
    reviewer = Reviewer()
    yield reviewer
    reviewer.close()


def studied(reviewer, record):
    return reviewer.study(record, Match())


def records(count):
    """Deals with no move yet, which take no time to review."""
    deals = (random_deal(random.Random(seed), STANDARD) for seed in range(count))
    return [Record.of(deal) for deal in deals]


async def test_readers_of_one_deal_share_one_job(reviewer):
    found = await asyncio.gather(*(studied(reviewer, each) for each in records(1) * 3 * MOST_WAITING))
    assert all(each is found[0] for each in found)


async def test_a_full_queue_refuses_and_recovers(reviewer):
    many = records(MOST_WAITING + 2)
    found = await asyncio.gather(*(studied(reviewer, each) for each in many), return_exceptions=True)
    assert [isinstance(each, Busy) for each in found] == [False] * MOST_WAITING + [True] * 2
    assert await studied(reviewer, many[-1]) == ((), ())


async def test_long_matches_leave_room_for_the_review_of_a_deal_and_give_it_a_turn(reviewer):
    alone, *many = records(20 * MOST_WAITING + 1)
    deals = [PastDeal((1, 1), 1, each, Shuffle("", "", ""), (Person(1, "a", "a"),) * 4) for each in many]
    matches = [asyncio.create_task(reviewer.costliest(deals[n::MOST_WAITING], 1)) for n in range(MOST_WAITING)]
    await asyncio.sleep(0)
    await studied(reviewer, alone)
    assert not any(each.done() for each in matches[:MOST_MATCHES])
    found = await asyncio.gather(*matches, return_exceptions=True)
    assert found[:MOST_MATCHES] == [[]] * MOST_MATCHES
    assert all(isinstance(each, Busy) for each in found[MOST_MATCHES:])
    assert await reviewer.costliest(deals[-1:], 1) == []


async def test_the_review_read_longest_ago_is_dropped(monkeypatch):
    monkeypatch.setattr(module, "MOST_KEPT", 2)
    reviewer = Reviewer()
    first, second, third = records(3)
    found = [await studied(reviewer, each) for each in (first, second, first, third)]
    assert await studied(reviewer, first) is found[0]
    assert await studied(reviewer, second) is not found[1]
    reviewer.close()
