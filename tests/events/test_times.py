from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.events.times import start_again, start_time, zone_named
from bot.i18n import Refusal


def at(text, zone="Asia/Dhaka"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


WEDNESDAY = at("2026-03-04 18:10")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "2026-03-04 18:25"),
        ("8pm", "2026-03-04 20:00"),
        ("5pm", "2026-03-05 17:00"),
        ("20:30", "2026-03-04 20:30"),
        ("Fri 20:30", "2026-03-06 20:30"),
        ("Wed 20:30", "2026-03-04 20:30"),
        ("Wed 17:00", "2026-03-11 17:00"),
        ("in 30 min", "2026-03-04 18:40"),
        ("tomorrow 8pm", "2026-03-05 20:00"),
        ("2026-04-03 19:00", "2026-04-03 19:00"),
        ("3/4 19:00", "2026-04-03 19:00"),
        ("শুক্রবার ২০:৩০", "2026-03-06 20:30"),
        ("शुक्रवार 20:30", "2026-03-06 20:30"),
        ("em 30 minutos", "2026-03-04 18:40"),
    ],
)
def test_a_start_is_read_in_the_servers_zone(typed, meant):
    assert start_time(typed, "Asia/Dhaka", WEDNESDAY) == at(meant)


@pytest.mark.parametrize("zone", ["America/Sao_Paulo", "America/Los_Angeles", "Pacific/Auckland", "UTC"])
@pytest.mark.parametrize("hour", ["01", "12", "19"])
def test_eight_tonight_is_tonight_in_any_zone(zone, hour):
    assert start_time("8pm", zone, at(f"2026-03-04 {hour}:00", zone)) == at("2026-03-04 20:00", zone)


def test_portuguese_hours_are_times_of_day():
    assert start_time("amanhã 20h", "Asia/Dhaka", WEDNESDAY, "pt_BR") == at("2026-03-05 20:00")
    assert start_time("em 2h", "Asia/Dhaka", WEDNESDAY, "pt_BR") == at("2026-03-04 20:10")


@pytest.mark.parametrize(
    "typed", ["banana", "8", "yesterday", "in 2 years", "9" * 60, "in 99999999999 days", "@everyone"]
)
def test_other_words_are_refused(typed):
    with pytest.raises(Refusal):
        start_time(typed, "Asia/Dhaka", WEDNESDAY)


def test_an_event_is_run_again_by_its_words_or_else_a_week_on_across_a_change_of_clocks():
    zone = "America/New_York"
    last, now = at("2026-03-04 20:00", zone), at("2026-03-04 21:00", zone)
    assert start_again("8pm", last, zone, now, "en") == at("2026-03-05 20:00", zone)
    assert start_again("2026-03-04 20:00", last, zone, now, "en") == at("2026-03-11 20:00", zone)


def test_a_zone_is_known_by_its_city():
    assert [zone_named(each) for each in ("dhaka", "São Paulo", "Asia/Kolkata", "utc")] == [
        "Asia/Dhaka",
        "America/Sao_Paulo",
        "Asia/Kolkata",
        "UTC",
    ]
    with pytest.raises(Refusal):
        zone_named("../../etc/passwd")
