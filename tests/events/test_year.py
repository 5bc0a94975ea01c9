"""A club that is set up once and then left alone for a year, through both changes of the clocks and some downtime."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.app import housekeeping
from tests.events.night import Night
from tests.faults.rig import crash
from tests.results import as_person, finished, opened
from tests.simulation import actions, answer, described, text

pytestmark = pytest.mark.sqlite_only  # PostgreSQL is written to each minute, so days take long

LONDON = ZoneInfo("Europe/London")
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    monkeypatch.setattr(housekeeping, "ROUND_SECONDS", 10**9)  # backups take longer than all the rest


def local(timestamp):
    return datetime.fromtimestamp(timestamp, LONDON)


def seconds_to(server, when):
    return datetime.fromisoformat(str(when)).replace(tzinfo=LONDON).timestamp() - server.env.now().timestamp()


async def turn_on(server, manager, **picks):
    page = (await server.command(manager, "config")).response
    await server.tap(manager, "calendar", page)
    for menu, value in picks.items():
        await server.pick(manager, page, menu, str(value))
    return page


def win_five(server, winner):
    with opened(server.path) as db:
        for _ in range(5):
            finished(db, as_person(winner), guild_id=server.guild.id, ended_at=server.env.now().timestamp())


def posted(server, words):
    return [each for each in server.messages() if words in text(each)]


async def test_a_year(server):
    night, cards, news = Night(server, 4), server.channel, server.guild.create_text_channel("news")
    server.channel = news
    await turn_on(server, night.organiser, zone="Europe/London", morning=1, seasons=3)
    server.channel = cards
    await night.post(0, start="Fri 20:00", repeat=True, rounds=1)
    down = {date(2026, 3, 27): 2, date(2026, 6, 26): 9, date(2026, 10, 23): 0}  # days; the second spans a season's end
    champions = dict(zip((2, 5, 8, 11), night.people, strict=True))
    fridays = [date(2026, 1, 2) + 7 * week * DAY for week in range(52)]
    for week, friday in enumerate(fridays):
        if (wait := seconds_to(server, f"{friday} 19:00")) < 0:
            continue
        await server.env.advance_time(wait)
        if friday.month in champions:
            win_five(server, champions.pop(friday.month))
        is_played = (week % 3 == 0 and not down.get(friday)) or friday == date(2026, 4, 3)
        for member in night.people if is_played else ():
            await night.tap(member, "join")
        if friday in down:
            await crash(server, down[friday] * DAY.total_seconds())
        if is_played:
            await server.env.advance_time(3610)
            await night.rule(1, "first")
    await server.env.advance_time(seconds_to(server, "2027-01-01 12:00"))

    starts = [local(at) for (at,) in server.sql("SELECT starts_at FROM events ORDER BY id")]
    assert [each.date() for each in starts] == [
        *(each for each in fridays if each != date(2026, 7, 3)),
        date(2027, 1, 1),
    ]
    assert {f"{each:%H:%M}" for each in starts} == {"20:00"}
    ends = [each for each in night.said() if "starts" not in each]
    assert (len(ends), sum("could not start" in each for each in ends)) == (len(starts) - 1, 2)

    server.channel = news
    mornings = {re.search(r"\d+-\d+-\d+", text(each))[0]: each for each in posted(server, "Daily deals")}
    missed = {date(2026, 3, 28), *(date(2026, 6, 27) + number * DAY for number in range(8))}
    every_day = [date(2026, 1, 1) + number * DAY for number in range(366)]
    assert list(mornings) == [str(each) for each in every_day if each not in missed]
    assert len(posted(server, "Daily deals")) == len(mornings)
    sent_at = {day: local(((each.id >> 22) + 1420070400000) / 1000) for day, each in mornings.items()}
    assert [day for day, at in sent_at.items() if f"{at:%H:%M}" != "09:00"] == ["2026-03-29", "2026-07-05"]
    turned = [f"{local(at):%m-%d %H}" for (at,) in server.sql("SELECT began_at FROM seasons WHERE number > 1")]
    assert turned == ["04-01 00", "07-05 19", "10-01 00", "01-01 00"]
    assert [re.search(r"🥇 (\w+)", described(each))[1] for each in posted(server, "has begun")] == [
        each.name for each in night.people
    ]
    assert "Season 4: playerd" in answer(await server.command(server.host, "leaderboard"))
    assert "Champion: Season 1" in answer(await server.command(night.people[0], "stats"))


async def test_nothing_posts_until_it_is_turned_on_and_a_failed_post_is_made_once(server):
    manager = server.member("olga", manage_guild=True)
    win_five(server, server.host)
    await server.env.advance_time(40 * DAY.total_seconds())
    page = await turn_on(server, manager)
    assert (posted(server, "Daily deals") + posted(server, "has begun"), "Which time zone" in text(page)) == ([], True)
    assert "Manage Server" in answer(await server.forge(server.host, page, "29:routine::morning", "1"))
    await turn_on(server, manager, zone="Europe/London", morning=1, seasons=1)
    await server.env.advance_time(seconds_to(server, "2026-02-28 23:00"))
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await server.env.advance_time(seconds_to(server, "2026-03-01 00:01"))
    await server.restart()
    server.env.backend.faults.clear()
    await server.env.advance_time(seconds_to(server, "2026-03-01 09:30"))
    await turn_on(server, manager, zone="America/New_York")
    await server.env.advance_time(seconds_to(server, "2026-03-02 13:00"))
    assert [len(posted(server, each)) for each in ("has begun", "2026-03-01", "2026-03-02")] == [1, 1, 0]
    assert actions(posted(server, "2026-03-01")[0]) == ["today"]
    await turn_on(server, manager, morning=0)
    before = len(server.messages())
    await server.env.advance_time(70 * DAY.total_seconds())
    assert len(server.messages()) == before, "and a season in which nobody played goes on"
