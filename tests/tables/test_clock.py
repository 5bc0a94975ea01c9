from dataclasses import replace

import pytest

from bot.engine import STANDARD
from bot.tables import clock
from bot.tables.spec import Options
from bot.tables.values import Sleep, Stage
from tests.faults.rig import LEAD
from tests.tables.building import ASHA, new_table, playing

DAY = 24 * 3600
DOUBLING = replace(STANDARD, doubling="set")


def test_what_each_wait_is_allowed():
    assert clock.allowance(playing(LEAD)) == 90
    assert clock.allowance(playing(f"{LEAD}, JH", (ASHA,))) is None
    assert [clock.allowance(new_table(options=Options(clock=each))) for each in (90, DAY)] == [900, DAY]
    assert [clock.allowance(replace(playing(clock=each), stage=Stage.PAUSED)) for each in (90, 3 * DAY)] == [
        DAY,
        3 * DAY,
    ]
    assert [clock.allowance(playing(LEAD, rules=DOUBLING, clock=each)) for each in (30, 160)] == [10, 20]


def test_the_reminder_comes_once_half_way_or_after_five_minutes():
    assert [clock.reminder_time(playing(clock=each)) for each in (90, DAY)] == [45, 300]
    assert clock.reminder_time(replace(playing(), reminded=True)) is None


def test_a_question_is_worth_a_reminder_only_in_a_slow_game():
    assert [clock.reminder_time(playing(LEAD, rules=DOUBLING, clock=each)) for each in (90, DAY)] == [None, 300]


@pytest.mark.parametrize(("now", "lost", "deadline"), [(10, 5, 90), (89, 5, 119), (89, 60, 149)])
def test_a_fault_gives_time_back_and_never_takes_any(now, lost, deadline):
    assert clock.extended(playing(), now, lost).deadline == deadline


def test_a_jump_of_the_wall_clock_leaves_the_same_time():
    assert clock.seconds_used(clock.shifted(playing(), 0, 3600), 3620) == clock.seconds_used(playing(), 20) == 20


@pytest.mark.parametrize(("sleep", "seconds"), [(Sleep.UNSEEN, DAY), (Sleep.SEEN, clock.WAKING_SECONDS)])
def test_a_woken_turn_starts_afresh_only_if_nobody_saw_it(sleep, seconds):
    asleep = clock.put_to_sleep(playing(clock=DAY), DAY, sleep)
    woken = clock.woken(asleep, 2 * DAY)
    assert (asleep.deadline, woken.asleep, woken.deadline) == (15 * DAY, None, 2 * DAY + seconds)
