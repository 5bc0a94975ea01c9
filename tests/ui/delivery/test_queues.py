import asyncio
import threading

import pytest

from bot.ui.delivery.picture_queue import LONGEST_QUEUE, MOST_WAITING, SHORT_QUEUE, PictureQueue
from bot.ui.delivery.redraw_queue import RedrawQueue
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, screen

PICTURE = Picture("table.jpg", b"felt")


@pytest.fixture
def pictures():
    pictures = PictureQueue()
    yield pictures
    pictures.close()


async def nothing_to_save():
    pass


async def queue_up(pictures, count):
    """Pictures that are not finished until the event is set."""
    go_on = threading.Event()
    slow = screen("text", Drawing(lambda: go_on.wait(10) and PICTURE, (), "alt"))
    drawn = asyncio.gather(*(pictures.draw(slow) for _ in range(count)))
    await asyncio.sleep(0)
    return slow, go_on, drawn


async def test_a_screen_goes_as_text_rather_than_wait_behind_too_many_pictures(pictures):
    slow, go_on, drawn = await queue_up(pictures, LONGEST_QUEUE)
    assert await pictures.draw(slow) == (screen("text"), {})
    go_on.set()
    assert await drawn == [(slow, {1: PICTURE})] * LONGEST_QUEUE
    assert await pictures.draw(slow) == (slow, {1: PICTURE})


async def test_a_table_waits_for_pictures_and_a_hand_does_not(pictures):
    _slow, go_on, drawn = await queue_up(pictures, SHORT_QUEUE)
    queue = RedrawQueue(pictures, nothing_to_save)
    table = asyncio.create_task(queue.admit_table(by_bot_token=False))
    for _ in range(10):
        await queue.admit()
    assert not table.done()
    go_on.set()
    await asyncio.gather(table, drawn)


async def test_a_table_goes_as_text_rather_than_wait_behind_too_many_tables(pictures):
    slow, go_on, drawn = await queue_up(pictures, SHORT_QUEUE)
    waiting = asyncio.gather(*(pictures.wait_for_room() for _ in range(MOST_WAITING)))
    await asyncio.sleep(0)
    await pictures.wait_for_room()
    assert await pictures.draw(slow) == (screen("text"), {})
    go_on.set()
    await asyncio.gather(waiting, drawn)
    assert await pictures.draw(slow) == (slow, {1: PICTURE})


async def test_an_answer_overtakes_a_long_queue_of_redraws(pictures):
    queue = RedrawQueue(pictures, nothing_to_save)
    redraws = [asyncio.create_task(queue.admit()) for _ in range(100)]
    for _step_of_an_answer in range(10):
        await asyncio.sleep(0)
    assert sum(redraw.done() for redraw in redraws) <= 10
    await asyncio.gather(*redraws)
