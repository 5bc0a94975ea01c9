"""The calendar's queries, on both databases."""

from datetime import date
from zoneinfo import ZoneInfo

import pytest

from bot.features.daily import queries as days
from bot.features.ratings import seasons
from bot.features.routines import queries
from bot.features.routines.routine import Routine
from bot.server_config import ServerConfig
from tests.results import DAY, GUILD, NOW, finished, person

DHAKA = ZoneInfo("Asia/Dhaka")


@pytest.mark.parametrize(("months", "days_left"), [(1, 31), (3, 90)])
def test_a_season_turns_once_at_midnight_in_its_zone(db, months, days_left):
    finished(db, person(0))
    routine = queries.change(db, Routine(GUILD, 1, "en"), lambda old: old.with_seasons(months, NOW, DHAKA))
    ends_at = routine.season_ends_at(DHAKA)
    assert ends_at == NOW + days_left * DAY - 6 * 3600
    for _ in range(2):
        queries.turn_season(db, routine, DHAKA, ends_at)
    (turned,) = queries.ours(db)
    assert (seasons.current(db, GUILD).number, turned.podium_owed) == (2, 1)
    assert [queries.swap(db, GUILD, "podium_owed", 1, None) for _ in range(2)] == [True, False]
    assert turned.season_ends_at(DHAKA) > ends_at


def test_a_day_keeps_its_marks_until_it_ends_in_its_own_zone(db):
    zones = {1: "Asia/Dhaka", 2: "America/Sao_Paulo"}
    begun = [days.begin_day(db, key, "a secret", ServerConfig(time_zone=zone), NOW) for key, zone in zones.items()]
    assert [each.date for each in begun] == [date(2026, 1, 1), date(2025, 12, 31)]
    assert [days.leave_mark(db, each, "a mark") for each in begun] == [True, True]
    days.forget_marks(db, NOW + 3 * 3600)
    assert [days.leave_mark(db, each, "a mark") for each in begun] == [False, True]
    assert days.drop_days(db, NOW + 3 * 3600) == 1
