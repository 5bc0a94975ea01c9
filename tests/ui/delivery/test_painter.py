import os
import random
import sys
from functools import partial

import pytest

from bot.engine import view_of
from bot.ui.delivery.painter import MOST_FAILURES, Painter
from bot.ui.pictures import Nameplate, Scene, draw_chart, draw_hands, draw_open_trick, draw_table
from bot.ui.pictures.standings import StandingsRow, draw_standings
from tests.deals import find

NAMES = tuple(Nameplate(name) for name in ("Ananya", "Rahim", "João", "Mira"))
CHART = partial(draw_chart, (1500, 1520, 1490))


@pytest.fixture
def painter():
    painter = Painter()
    painter.wanted = True
    start(painter)
    yield painter
    painter.close()


def start(painter):
    assert painter.draw(os.getpid) == os.getpid()  # no picture waits for the process to start
    painter.starting.join()


def test_there_is_no_process_until_one_is_wanted():
    painter = Painter()
    assert painter.draw(CHART) == CHART()
    assert painter.starting.ident is None


def test_the_process_draws_each_kind_of_picture_as_the_bot_would(painter, caplog):
    playing = find(random.Random(1), lambda deal: len(deal.tricks) == 2 and deal.trick.cards)
    over = find(random.Random(1), lambda deal: deal.over and deal.tricks)
    for job in (
        partial(draw_table, Scene(view_of(playing, None), NAMES, (0, 0), "±6")),
        partial(draw_hands, Scene(view_of(over, None), NAMES, (0, 0), "±6")),
        partial(draw_open_trick, playing, NAMES, mark=playing.trick.cards[0]),
        partial(draw_standings, (StandingsRow(1, NAMES[:2], "3", ("1", "2", "3")),)),
        CHART,
    ):
        assert painter.draw(job) == job()
    assert painter.draw(os.getpid) == painter.process.pid
    assert not caplog.records


def test_a_fault_in_a_picture_is_raised_in_the_bot_and_the_process_carries_on(painter):
    first = painter.draw(os.getpid)
    with pytest.raises(TypeError):
        painter.draw(draw_chart)
    assert painter.draw(os.getpid) == first


def test_a_process_that_dies_costs_no_picture_and_is_replaced(painter):
    first = painter.draw(os.getpid)
    painter.process.kill()
    painter.process.wait()
    assert painter.draw(CHART) == CHART()
    start(painter)
    assert painter.draw(os.getpid) not in (first, os.getpid())


def test_a_process_that_cannot_start_is_given_up(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    painter = Painter()
    painter.wanted = True
    for _ in range(MOST_FAILURES + 2):
        start(painter)
    assert len(caplog.records) == MOST_FAILURES


def test_the_process_ends_when_the_bot_is_gone(painter):
    painter.process.stdin.close()  # as the system does for a bot that is killed
    painter.process.wait(30)
