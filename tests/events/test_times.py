"""Starts and time zones as people type them."""

import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.events import times
from bot.features.settings import zones
from bot.i18n import Refusal

CASES = Path(__file__).parents[3] / "shared" / "cases" / "start-times.jsonl"


def at(text, zone="Asia/Dhaka"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


WEDNESDAY = at("2026-03-04 18:10")


@pytest.mark.skipif(not CASES.exists(), reason="needs ../shared")
def test_the_reference_starts_are_read_or_asked_about():
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        starts, certain = times.read(case["typed"], case["zone"], datetime.fromisoformat(case["now"]).timestamp())
        if case["means"]:
            assert (starts, certain) == ((datetime.fromisoformat(case["means"]).timestamp(),), True), case
        else:
            assert (len(starts) > 1, certain) == (True, False), case


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "03-04 18:25"),
        ("8pm", "03-04 20:00"),
        ("8.30 P.M.", "03-04 20:30"),
        ("5pm", "03-05 17:00"),
        ("20:30", "03-04 20:30"),
        ("09:00", "03-05 09:00"),
        ("Fri 20:30", "03-06 20:30"),
        ("Wed 20:30", "03-04 20:30"),
        ("Wed 17:00", "03-11 17:00"),
        ("thurs at 9 in the evening", "03-05 21:00"),
        ("today at 8", "03-04 20:00"),
        ("tonight at 1", "03-05 01:00"),
        ("midnight", "03-05 00:00"),
        ("tomorrow noon", "03-05 12:00"),
        ("in 30 min", "03-04 18:40"),
        ("in half an hour", "03-04 18:40"),
        ("in 1h30", "03-04 19:40"),
        ("in 1.5 hours", "03-04 19:40"),
        ("2026-04-03 10:00", "04-03 10:00"),
        ("3/4 19:00", "04-03 19:00"),
        ("March 21st 8pm", "03-21 20:00"),
        ("Friday, 6 March 2026 at 8:30 pm · UTC+6", "03-06 20:30"),
        ("8pm IST", None),
        ("8pm India time", "03-04 20:30"),
        ("8pm utc+5:30", "03-04 20:30"),
        ("শুক্রবার ২০:৩০", "03-06 20:30"),
        ("আজ সন্ধ্যা ৭টায়", "03-04 19:00"),
        ("৩০ মিনিট পরে", "03-04 18:40"),
        ("शुक्रवार रात 9 बजे", "03-06 21:00"),
        ("2 घंटे में", "03-04 20:10"),
        ("em 2h", "03-04 20:10"),
        ("daqui a 30 minutos", "03-04 18:40"),
        ("sexta-feira às 20h30", "03-06 20:30"),
        ("sábado 8 da noite", "03-07 20:00"),
    ],
)
def test_a_start_is_read_in_the_servers_zone(typed, meant):
    starts, certain = times.read(typed, "Asia/Dhaka", WEDNESDAY)
    assert (starts if certain else None) == (meant and (at(f"2026-{meant}"),))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8", ["03-04 20:00", "03-05 08:00"]),
        ("friday at 9", ["03-06 09:00", "03-06 21:00"]),
        ("sat 10:30", ["03-07 10:30", "03-07 22:30"]),
        ("next friday 9pm", ["03-06 21:00", "03-13 21:00"]),
        ("friday midnight", ["03-06 00:00", "03-07 00:00"]),
    ],
)
def test_words_with_two_meanings_give_both(typed, meant):
    assert times.read(typed, "Asia/Dhaka", WEDNESDAY) == (tuple(at(f"2026-{each}") for each in meant), False)


def test_a_day_with_no_time_is_never_certain():
    assert times.read("today", "Asia/Dhaka", at("2026-03-04 22:10")) == ((at("2026-03-04 22:30"),), False)


def test_an_hour_that_the_clocks_repeat_is_a_choice():
    first, second = times.read("Sun 1:30am", "Europe/London", at("2026-10-24 12:00")).starts
    assert second - first == 3600


@pytest.mark.parametrize("zone", ["America/Sao_Paulo", "America/Los_Angeles", "Pacific/Auckland", "UTC"])
@pytest.mark.parametrize("hour", ["01", "12", "19"])
def test_eight_tonight_is_tonight_in_any_zone(zone, hour):
    assert times.read("8pm", zone, at(f"2026-03-04 {hour}:00", zone)) == ((at("2026-03-04 20:00", zone),), True)


@pytest.mark.parametrize(
    "typed",
    [
        *("banana", "yesterday 8pm", "in 2 years", "9" * 60, "in 99999999999 days", "@everyone", "8pm or 9pm", "25:00"),
        *(
            "today 5pm",
            "Thu 6 March 8pm",
            "31/2 8pm",
            "20 am",
            "9999-12-31 8pm",
            "next week 8pm",
            "30 min ago",
            "8-9pm",
        ),
    ],
)
def test_other_words_are_refused(typed):
    with pytest.raises((times.Unreadable, times.OutOfRange)):
        times.read(typed, "Asia/Dhaka", WEDNESDAY)


def test_only_a_time_of_day_needs_a_zone():
    assert times.read("in 1 hour", None, WEDNESDAY) == times.read("13:10 UTC", None, WEDNESDAY)
    with pytest.raises(times.ZoneNeeded):
        times.read("8pm", None, WEDNESDAY)


def test_every_suggestion_is_read_back_as_itself():
    offered = times.suggested("", "Asia/Dhaka", WEDNESDAY)
    assert at("2026-03-05 20:00") in offered
    assert [times.read(times.exactly(each), None, WEDNESDAY) for each in offered] == [((e,), True) for e in offered]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"0129/:.-+h ", "pm", "in ", "fri ", " may ", "utc", "next ", "२"]), max_size=9))
def test_any_text_is_read_or_refused(pieces):
    assert all(times.is_in_range(each, WEDNESDAY) for each in times.suggested("".join(pieces), "UTC", WEDNESDAY))


@pytest.mark.parametrize(
    ("names", "zone"),
    [
        (["Delhi", "India", "IST", "kolkata", "Calcutta", "UTC+5:30", "भारत", "Asia/Kolkata"], "Asia/Kolkata"),
        (["Dhaka", "Bangladesh", "UTC+6", "gmt +06:00", "ঢাকা", "বাংলাদেশ"], "Asia/Dhaka"),
        (["São Paulo", "brasília", "UTC−3"], "America/Sao_Paulo"),
        (["utc", "GMT", "UTC+0"], "UTC"),
        (["UTC-5"], "Etc/GMT+5"),
    ],
)
def test_a_zone_is_known_by_its_city_country_abbreviation_or_offset(names, zone):
    assert [zones.zone_named(each) for each in names] == [zone] * len(names)


@pytest.mark.parametrize(
    ("typed", "told"),
    [("BST", "`Asia/Dhaka`, `Europe/London`"), ("Brazil", "Sao_Paulo"), ("../../etc/passwd", "do not know")],
)
def test_a_zone_is_never_guessed(typed, told):
    with pytest.raises(Refusal, match=told):
        zones.zone_named(typed)


def test_zones_are_offered_from_their_first_letters():
    assert (zones.suggested("Ind")[0], zones.suggested("")[:25]) == ("Asia/Kolkata", list(zones.COMMON))
