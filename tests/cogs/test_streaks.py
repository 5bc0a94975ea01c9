"""What brings a player back to the daily deals: streaks, sharing, reminders and the morning post."""

import json
import re

import pytest

from tests.cogs.test_daily import play_unseen
from tests.events.test_nights import downloaded
from tests.events.test_year import posted, turn_on
from tests.results import DAY
from tests.simulation import actions, answer, described, text

pytestmark = pytest.mark.sqlite_only  # PostgreSQL is written to each minute, so days take long

HOUR = 60 * 60


def dms(server):
    backend = server.env.backend
    return [
        each
        for key, channel in backend.channels.items()
        if not channel.guild_id
        for each in backend.messages[key].values()
    ]


async def board(server, member):
    return (await server.command(member, "daily")).response


async def test_a_streak_is_shared_in_a_grid_that_tells_no_score_and_a_missed_day_ends_it(server):
    for _ in range(2):
        await server.env.advance_time(DAY)
        day = await play_unseen(server, server.host)
    await server.tap(server.host, "share", await board(server, server.host))
    (shared,) = posted(server, "Daily deals")
    scores = "SELECT score FROM daily_tries WHERE day = ? AND user_id = ? ORDER BY number"
    own, par = (server.sql(scores, day.date.toordinal(), each) for each in (server.host.id, 0))
    grid = "".join(
        "🟩" if ours > theirs else "🟨" if ours == theirs else "⬛" for ours, theirs in zip(own, par, strict=True)
    )
    assert f"## {grid}\n" in text(shared)
    assert re.findall(r"\d+", text(shared)) == ["2026", "01", "03", "2"]
    assert "You get one try" in answer(await server.tap(server.bystander, "today", shared))
    assert "does not work" in answer(
        await server.forge(server.bystander, shared, f"29:dailyboard:{day.date.toordinal()}.0:share")
    )
    await server.restart(down=DAY)
    assert "Streak: 2 days" in text(await board(server, server.host))
    await server.env.advance_time(DAY)
    assert "Streak" not in text(await board(server, server.host))


async def test_one_reminder_a_day_until_it_is_stopped_or_erased(server):
    await server.env.advance_time(12 * HOUR)
    await play_unseen(server, server.host)
    shown = await board(server, server.host)
    await server.tap(server.host, "remind", shown)
    assert "stop" in actions(shown)
    await server.env.advance_time(DAY + 60)
    await server.restart()
    assert ["Streak: 1 day" in each.content for each in dms(server)] == [True]
    await server.env.advance_time(DAY - HOUR)
    await play_unseen(server, server.host)
    shown = await board(server, server.host)
    await server.env.advance_time(2 * HOUR)
    await server.restart(down=3 * DAY + 6 * HOUR)
    assert len(dms(server)) == 1, "none for a day that is played, and none at an odd hour"
    await server.env.advance_time(DAY)
    assert len(dms(server)) == 2
    privacy = (await server.privacy(server.host)).response
    assert len(json.loads(downloaded(server, await server.tap(server.host, "export", privacy)))["daily_reminder"]) == 1
    await server.forge(server.host, privacy, "29:reminder::unsubscribe")
    assert server.sql("SELECT * FROM daily_reminders") == []
    await server.forge(server.host, privacy, "29:reminder::remind")
    privacy = (await server.privacy(server.host)).response
    await server.tap(server.host, "erase", (await server.tap(server.host, "ask", privacy)).response)
    await server.env.advance_time(2 * DAY)
    assert len(dms(server)) == 2


async def test_days_follow_the_zone_and_no_change_of_zone_opens_one_twice(server):
    manager = server.member("olga", manage_guild=True)
    await play_unseen(server, manager)
    await server.pick(manager, await board(server, manager), "zone", "America/Los_Angeles")
    await server.env.advance_time(DAY + HOUR)  # it is still 1 January there, but that day's cards are open
    assert "2026-01-02" in text(await board(server, manager))
    await server.env.advance_time(DAY + 6 * HOUR)
    assert "2026-01-02" in text(await board(server, manager))
    await server.env.advance_time(HOUR)
    assert "2026-01-03" in text(await board(server, manager))


async def test_the_morning_post_has_yesterdays_best(server):
    await turn_on(server, server.member("olga", manage_guild=True), zone="Asia/Dhaka", morning=1)
    await play_unseen(server, server.host)
    await server.env.advance_time(DAY + 4 * HOUR)
    first, second = posted(server, "Daily deals")
    assert ("🥇" in described(first), "🥇 asha" in described(second)) == (False, True)
    assert "2026-01-02" in answer(await server.tap(server.host, "today", second))
