import asyncio
import os
import threading

import pytest

from bot.ui.delivery.picture_queue import LONGEST_QUEUE, MOST_WAITING, SHORT_QUEUE, PictureQueue
from bot.ui.delivery.redraw_queue import BACKLOG, Lane, RedrawQueue
from bot.ui.pictures import Picture
from bot.ui.screen import Drawing, screen

PICTURE = Picture("table.jpg", b"felt")


@pytest.fixture
def pictures():
    pictures = PictureQueue()
    yield pictures
    pictures.close()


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
    queue = RedrawQueue(pictures)
    table = asyncio.create_task(queue.admit_table(by_bot_token=False))
    for hand in range(10):
        await queue.admit(Lane.ONLOOKER, hand)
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
    queue = RedrawQueue(pictures)
    redraws = [asyncio.create_task(queue.admit(Lane.TURN, hand)) for hand in range(100)]
    for _step_of_an_answer in range(10):
        await asyncio.sleep(0)
    assert sum(redraw.done() for redraw in redraws) <= 10
    await asyncio.gather(*redraws)


async def line_up(queue, lanes):
    """Messages numbered from 0 that wait in these lanes, and the list that each joins when it is admitted."""
    admitted = []

    async def wait(number, lane):
        await queue.admit(lane, number)
        admitted.append(number)

    waiting = [asyncio.create_task(wait(*each)) for each in enumerate(lanes)]
    await asyncio.sleep(0)
    return waiting, admitted


async def test_hands_on_turn_get_most_of_a_full_queue_and_onlookers_still_get_some(pictures):
    lanes = [Lane.ONLOOKER] * 6 + [Lane.TABLE] * 6 + [Lane.TURN] * 6
    waiting, admitted = await line_up(RedrawQueue(pictures), lanes)
    await asyncio.gather(*waiting)
    assert admitted[:12] == [12, 6, 13, 7, 14, 0, 15, 8, 16, 9, 17, 1]


async def test_a_hand_whose_turn_comes_overtakes_the_onlookers(pictures):
    queue = RedrawQueue(pictures)
    waiting, admitted = await line_up(queue, [Lane.ONLOOKER] * 4)
    queue.hurry(3)
    queue.hurry("a hand that is not waiting")
    await asyncio.gather(*waiting)
    assert admitted == [3, 0, 1, 2]


async def test_a_message_that_stops_waiting_holds_up_no_other(pictures):
    waiting, admitted = await line_up(RedrawQueue(pictures), [Lane.TURN] * 3)
    waiting[0].cancel()
    await asyncio.wait(waiting)
    assert admitted == [1, 2]


async def test_pictures_are_drawn_in_another_process_once_they_have_piled_up(pictures):
    by_whom = screen(Drawing(os.getpid, (), "alt"))
    assert await pictures.draw(by_whom) == (by_whom, {0: os.getpid()})
    _slow, go_on, drawn = await queue_up(pictures, SHORT_QUEUE)
    go_on.set()
    await drawn
    async with asyncio.timeout(60):
        while await pictures.draw(by_whom) == (by_whom, {0: os.getpid()}):
            pass
    assert (await pictures.draw(by_whom))[1][0] != os.getpid()


async def test_a_backlog_is_let_through_whole_and_in_order(pictures):
    waiting, admitted = await line_up(RedrawQueue(pictures), [Lane.TURN] * (BACKLOG + 10))
    await asyncio.gather(*waiting)
    assert admitted == list(range(BACKLOG + 10))
