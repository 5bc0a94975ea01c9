"""Choosing an event's start, changing it, and repeating it, through the real bot."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.events.night import Night
from tests.openapi import check_requests
from tests.simulation import actions, answer, components, text

MENU = 3


def at(local, zone="Asia/Dhaka"):
    """The simulated clock starts on Thursday 1 January 2026, at 06:00 in Dhaka."""
    return datetime.fromisoformat(f"2026-{local}").replace(tzinfo=ZoneInfo(zone)).timestamp()


def start_in(message):
    return int(re.search(r"<t:(\d+):F>", text(message))[1])


def offered(message):
    return {each["label"]: each["value"] for each in components(message, MENU)[0]["options"]}


@pytest.fixture
async def night(server):
    night = Night(server, 4)
    await server.command(night.organiser, "config", timezone="UTC+6")
    return night


async def edit(night, **picks):
    panel = (await night.tap(night.organiser, "manage")).response
    await night.server.tap(night.organiser, "edit", panel)
    for menu, value in picks.items():
        await night.server.pick(night.organiser, panel, menu, str(value))
    return panel


async def skip(night):
    panel = (await night.tap(night.organiser, "manage")).response
    await night.server.tap(night.organiser, "cancel", panel)
    await night.server.tap(night.organiser, "skip", panel)
    await night.wait(5)


async def test_the_zone_is_asked_for_once_and_an_organiser_may_answer(server):
    organiser = server.member("omar", manage_events=True)
    assert "post" in actions((await server.command(organiser, "event create", start="in 45 min")).response)
    draft = (await server.command(organiser, "event create", start="8pm")).response
    assert ("Which time zone" in text(draft), actions(draft)) == (True, [])
    stale = (await server.command(organiser, "event create", start="9pm")).response
    await server.pick(organiser, draft, "zone", offered(draft)["Kolkata · UTC+5:30"])
    assert (start_in(draft), "post" in actions(draft)) == (at("01-01 20:00", "Asia/Kolkata"), True)
    assert "Manage Server" in answer(await server.pick(organiser, stale, "zone", "Asia/Dhaka"))
    again = (await server.command(organiser, "event create", start="9pm")).response
    assert start_in(again) == at("01-01 21:00", "Asia/Kolkata")


async def test_two_meanings_are_a_choice_and_none_leads_to_the_menus(server, night):
    draft = await night.draft(start="friday at 9")
    assert "post" not in actions(draft)
    assert [label.split()[-2:] for label in offered(draft)] == [["9:00", "AM"], ["9:00", "PM"]]
    await server.pick(night.organiser, draft, "when", list(offered(draft).values())[1])
    assert start_in(draft) == at("01-02 21:00")
    draft = await night.draft(start="after dinner", name="Kept")
    assert ("could not read" in text(draft), "post" in actions(draft)) == (True, False)
    for menu, value in {"day": date(2026, 1, 3).toordinal(), "hour": 19, "minute": 45}.items():
        await server.pick(night.organiser, draft, menu, str(value))
    await server.tap(night.organiser, "preview", draft)
    await server.tap(night.organiser, "post", draft)
    assert (start_in(night.message()), "Kept" in text(night.message())) == (at("01-03 19:45"), True)


async def test_starts_and_zones_are_offered_as_they_are_typed(server, night):
    choices = await night.organiser.autocomplete(server.channel, "29event create", "start", "sat 8")
    assert [each["name"].replace("\u202f", " ") for each in choices] == [
        f"Saturday, January 3, 2026 · 8:00 {half} · UTC+6" for half in ("AM", "PM")
    ]
    for sent in choices[1]["value"], choices[1]["name"]:  # Discord sends the name if the field is touched again
        assert start_in(await night.draft(start=sent)) == at("01-03 20:00")
    zones = await night.organiser.autocomplete(server.channel, "29config", "timezone", "Del")
    assert zones[0]["value"] == "Asia/Kolkata"


@pytest.mark.both_databases
async def test_a_weekly_night_is_skipped_moved_renamed_and_stopped(server, night):
    await night.post(0, start="Fri 20:00", repeat=True)
    await skip(night)
    assert ("cancelled this week" in night.said()[-1], start_in(night.message())) == (True, at("01-09 20:00"))
    panel = await edit(night, day=date(2026, 1, 8).toordinal(), rounds=2)
    assert start_in(night.message()) == at("01-08 20:00")
    await server.fill_in(night.organiser, await server.tap(night.organiser, "retype", panel), "Adda", "")
    await server.restart()
    await skip(night)
    assert start_in(night.message()) == at("01-16 20:00"), "only that night was moved"
    assert ("Adda" in text(night.message()), "2 rounds" in text(night.message())) == (True, True)
    await edit(night, hour=21, repeat="weekly")
    await skip(night)
    assert start_in(night.message()) == at("01-23 21:00")
    assert "next 60 days" in text(await edit(night, day=date(2026, 1, 1).toordinal(), hour=1))
    await edit(night, repeat="never")
    await server.restart(down=30 * 24 * 60 * 60)
    await night.wait(5)
    assert server.sql("SELECT status FROM events") == [("closed",)] * 4


@pytest.mark.sqlite_only  # PostgreSQL is written to each minute, so days take long
async def test_three_short_nights_stop_a_series_and_run_it_again_shows_what_it_will_post(server, night):
    await night.post(3, name="Adda", start="Thu 20:00", repeat=True)
    await night.wait(15 * 24 * 60 * 60)
    assert [("this week" in each, "no longer repeats" in each) for each in night.said() if "cancelled" in each] == [
        (True, False),
        (True, False),
        (False, True),
    ]
    last, posted = night.message(), len(server.messages())
    draft = (await server.tap(night.organiser, "again", last)).response
    assert (start_in(draft), "every week" in text(draft), len(server.messages())) == (at("01-22 20:00"), True, posted)
    await server.tap(night.organiser, "post", draft)
    assert (await night.event()).weekly.short_nights == 0
    assert "already has an event" in answer(await server.tap(night.organiser, "again", last))


async def test_a_scheduled_event_is_kept_in_step(server, night):
    def listed():
        found = server.env.backend.guilds[server.guild.id].scheduled_events.values()
        return [
            (each.name, datetime.fromisoformat(each.scheduled_start_time).timestamp(), each.status) for each in found
        ]

    await night.post(name="Adda", start="Fri 20:00", repeat=True, rounds=1)
    await server.restart()
    assert listed() == [("Adda", at("01-02 20:00"), 1)]
    await edit(night, hour=21)
    assert listed() == [("Adda", at("01-02 21:00"), 1)]
    await night.tap(night.organiser, "start")
    await night.wait(5)
    assert [status for *_, status in listed()] == [2]
    await night.rule(1, "first")
    assert listed() == [("Adda", at("01-09 20:00"), 1)]
    panel = (await night.tap(night.organiser, "manage")).response
    await server.tap(night.organiser, "confirm", (await server.tap(night.organiser, "cancel", panel)).response)
    assert listed() == []
    assert check_requests([each for each in server.env.http_requests if "scheduled-events" in each.path]) >= 4
