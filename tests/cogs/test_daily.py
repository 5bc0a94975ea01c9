"""`/29 daily`, through the real bot."""

import asyncio
import json
import re
from datetime import date

import pytest

from bot.engine import PRESETS, Record
from bot.engine.shuffle import Shuffle
from bot.features.daily import daily_deals
from bot.server_config import ServerConfig
from bot.store import servers
from bot.tables.play import Stale
from tests.openapi import check_requests
from tests.past_deals import saved_file
from tests.results import DAY, as_person
from tests.simulation import actions, answer, components, id_of, modest, text


async def first_deal(server, member):
    message = (await server.command(member, "daily")).response
    await server.tap(member, "deal", message)
    return message


async def play_out(server, member, message):
    for _ in range(40):
        if {"deal", "board"} & set(actions(message)):
            return
        await server.tap(member, modest(actions(message)), message)
    pytest.fail(f"stuck at {text(message)}")


async def play_unseen(server, member, numbers=daily_deals.NUMBERS, pick=0):
    """Play without Discord, which is quicker."""
    daily, person = server.env.bot.services.daily, as_person(member)
    with server.env.time_context():
        day = await daily.today(server.guild.id, ServerConfig())
        for number in numbers:
            await daily.begin(day, person, number)
            while (view := (await daily.sitting(day, member.id, number)).view).legal:
                await daily.move(day, person, number, len(view.turns), view.legal[pick])
    return day


def logs(server, user_id):
    return server.sql("SELECT moves FROM daily_tries WHERE user_id = ? ORDER BY day, number", user_id)


async def test_four_deals_in_one_private_message_end_at_the_board(server):
    message = await first_deal(server, server.host)
    for onward in ("deal", "deal", "deal", "board"):
        await play_out(server, server.host, message)
        assert "Par: " in text(message)
        await server.tap(server.host, onward, message)
    ((score,),) = server.sql("SELECT sum(score) FROM daily_tries WHERE user_id = ?", server.host.id)
    assert re.search(rf"#1 \*\*asha\*\* · \*\*[+−]?{abs(score)}\*\*", text(message))
    totals = "SELECT sum(score), sum(points) FROM daily_tries GROUP BY user_id ORDER BY user_id"
    par, own = server.sql(totals)
    assert ("You beat par" in text(message), "short of par" in text(message)) == (own > par, own < par)
    assert "🎯 Par" in text(message)
    assert [each.ephemeral for each in server.messages(server.host)] == [True]
    assert answer(await server.command(server.host, "daily")) == text(message), "there is no second try"
    assert check_requests(server.env.http_requests) > 30


async def test_equal_play_meets_equal_replies_across_a_restart(server):
    asha, bilal, chitra = server.people[:3]
    await play_unseen(server, asha, [1])
    await server.restart(think_ms=50)
    await play_unseen(server, bilal, [1])
    await play_unseen(server, chitra, [1], pick=-1)
    assert logs(server, asha.id) == logs(server, bilal.id) != logs(server, chitra.id)


async def test_a_move_outlives_a_restart_and_cannot_be_taken_back(server):
    message = await first_deal(server, server.host)
    day = date(2026, 1, 1).toordinal()
    stale = id_of(message, "pass")
    await server.tap(server.host, "17", message)
    shown, log = text(message), logs(server, server.host.id)
    await server.restart()
    assert answer(await server.command(server.host, "daily")) == shown
    await server.forge(server.host, message, stale)
    assert "already moved on" in text(message)
    for number in (1, 2, 5, 0):
        await server.forge(server.host, message, f"29:daily:{day}.{number}:deal")
    await server.forge(server.host, message, f"29:dailymove:{day}.1.{log[0][0].count(',') + 1}:set")
    assert "⚠️" in text(message)
    assert logs(server, server.host.id) == log


async def test_of_two_taps_at_once_one_counts(server):
    daily, person = server.env.bot.services.daily, as_person(server.host)
    day = await daily.today(server.guild.id, ServerConfig())
    await daily.begin(day, person, 1)
    legal = (await daily.sitting(day, person.id, 1)).view.legal
    taps = (daily.move(day, person, 1, 0, move) for move in legal[:2])
    outcomes = await asyncio.gather(*taps, return_exceptions=True)
    assert set(map(type, outcomes)) == {type(None), Stale}
    assert logs(server, person.id)[0][0].startswith(f"{legal[outcomes.index(None)]},")


async def test_nothing_opens_until_the_day_is_over_and_then_everything_does(server):
    asha, bilal = server.people[:2]
    day = await play_unseen(server, asha)
    welcome = (await server.command(bilal, "daily")).response
    assert "1 player has finished" in text(welcome)
    assert "asha" not in text(welcome)
    seal = re.search("[0-9a-f]{64}", text(welcome))[0]
    board = f"29:dailyboard:{day.date.toordinal()}.0"
    assert "opens when you have played" in answer(await server.forge(bilal, welcome, f"{board}:board"))
    for forged in ((f"{board}:open", "1"), ("29:review:0.1:open",), ("29:verify:0.2:open",)):
        assert "opens when its day is over" in answer(await server.forge(bilal, welcome, *forged))
    assert "No finished deals" in answer(await server.command(bilal, "history", player=asha))
    await server.tap(bilal, "deal", welcome)
    sent = json.dumps([each.json for each in server.env.http_requests], default=str)
    assert not any(secret in sent for secret in (day.secret, daily_deals.shuffle_of(day, 1).seed))

    await server.restart(down=DAY)
    assert "That day is over" in answer(await server.tap(bilal, "pass", welcome))
    message = (await server.command(bilal, "daily")).response
    assert seal not in text(message)
    await server.tap(bilal, "board", message)
    assert "#1 asha" in text(message)
    assert len(components(message, 3)[0]["options"]) == 8
    deal = (await server.pick(bilal, message, "open", "1")).response
    saved = json.loads(saved_file(server, deal))
    shuffle, record = Shuffle.from_json(saved["shuffle"]), Record.from_json(saved)
    assert (shuffle.commitment, shuffle.keeps_commitment(), shuffle.deals(record.hands)) == (seal, True, True)
    assert ",".join(saved["moves"]) == logs(server, asha.id)[0][0]
    assert "Nobody cuts a daily deal" in answer(await server.forge(bilal, deal, "29:verify:0.1:open"))
    assert check_requests(server.env.http_requests)


async def test_a_days_rules_are_fixed_and_its_cards_are_its_servers_own(server):
    daily = server.env.bot.services.daily
    day = await daily.today(server.guild.id, ServerConfig(PRESETS["classic"]))
    assert await daily.today(server.guild.id, ServerConfig()) == day
    assert day.rules == PRESETS["classic"]
    other = await daily.today(1, ServerConfig())
    assert daily_deals.record_of(other, 1).hands != daily_deals.record_of(day, 1).hands


async def test_a_forgotten_server_takes_its_days_with_it(server):
    await first_deal(server, server.host)
    server.sql("UPDATE servers SET removed_at = 0")
    await server.env.bot.services.database.write(servers.forget_removed, 1)
    assert server.sql("SELECT 1 FROM daily_days UNION ALL SELECT 1 FROM daily_tries") == []


async def test_erasing_gives_no_second_try_and_its_mark_dies_with_the_day(server):
    async def begin():
        return answer(await server.tap(server.host, "deal", (await server.command(server.host, "daily")).response))

    assert "Deal 1 of 4" in await begin()
    question = (await server.tap(server.host, "ask", (await server.privacy(server.host)).response)).response
    assert "partnerships go too" in text(question)
    await server.tap(server.host, "erase", question)
    assert "already had today's try" in await begin()
    ((mark,),) = server.sql("SELECT mark FROM daily_marks")
    assert str(server.host.id) not in mark
    await server.env.advance_time(30 * 60 * 60)
    assert server.sql("SELECT mark FROM daily_marks") == []
    assert "Deal 1 of 4" in await begin()
