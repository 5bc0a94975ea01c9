import asyncio
import threading
import time

import pytest

from bot.ui.delivery.easel import LONGEST_QUEUE, MOST_WAITING, SHORT_QUEUE, Easel
from bot.ui.delivery.turnstile import Turnstile
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, screen

PICTURE = Picture("table.jpg", b"felt")


@pytest.fixture
def easel():
    easel = Easel()
    yield easel
    easel.close()


async def nothing_to_save():
    pass


async def queue_up(easel, count):
    """Pictures that are not finished until the event is set."""
    go_on = threading.Event()
    slow = screen("text", Drawing(lambda: go_on.wait(10) and PICTURE, (), "alt"))
    drawn = asyncio.gather(*(easel.draw(slow) for _ in range(count)))
    await asyncio.sleep(0)
    return slow, go_on, drawn


async def test_a_screen_goes_as_text_rather_than_wait_behind_too_many_pictures(easel):
    slow, go_on, drawn = await queue_up(easel, LONGEST_QUEUE)
    assert await easel.draw(slow) == (screen("text"), {})
    go_on.set()
    assert await drawn == [(slow, {1: PICTURE})] * LONGEST_QUEUE
    assert await easel.draw(slow) == (slow, {1: PICTURE})


async def test_a_table_waits_for_the_easel_and_a_hand_does_not(easel):
    _slow, go_on, drawn = await queue_up(easel, SHORT_QUEUE)
    turnstile = Turnstile(easel, nothing_to_save, time.time)
    table = asyncio.create_task(turnstile.admit_table(by_bot_token=False))
    for _ in range(10):
        await turnstile.admit()
    assert not table.done()
    go_on.set()
    await asyncio.gather(table, drawn)


async def test_a_table_goes_as_text_rather_than_wait_behind_too_many_tables(easel):
    slow, go_on, drawn = await queue_up(easel, SHORT_QUEUE)
    waiting = asyncio.gather(*(easel.wait_for_room() for _ in range(MOST_WAITING)))
    await asyncio.sleep(0)
    await easel.wait_for_room()
    assert await easel.draw(slow) == (screen("text"), {})
    go_on.set()
    await asyncio.gather(waiting, drawn)
    assert await easel.draw(slow) == (slow, {1: PICTURE})


async def test_an_answer_overtakes_a_long_queue_of_redraws(easel):
    turnstile = Turnstile(easel, nothing_to_save, time.time)
    redraws = [asyncio.create_task(turnstile.admit()) for _ in range(100)]
    for _step_of_an_answer in range(10):
        await asyncio.sleep(0)
    assert sum(redraw.done() for redraw in redraws) <= 10
    await asyncio.gather(*redraws)
