import asyncio
import socket
import time

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import create_bot, health
from bot.settings import Settings
from standin import TOKEN, Party, aimed
from tests.faults.rig import lock_held

WELL = {"gateway": True, "database": True, "event_loop": True}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def get(port, page):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await (response.json() if page == "healthz" else response.text())


async def comes_to_report(port, status, **checks):
    async with asyncio.timeout(20):
        while await get(port, "healthz") != (status, WELL | checks):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def figures(page):
    samples = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    return {(each.name.removeprefix("twentynine_"), *each.labels.values()): each.value for each in samples}


async def test_the_figures_follow_play_and_name_nobody(discord, bot):
    port = bot.settings["HEALTH_PORT"] = free_port()
    party = Party.gather(discord.world, discord.world.add_server(), 4)
    discord.api.faults.web_page(403, "GET */emojis", times=1)
    await bot.start()
    await party.start_match()
    await party.play(moves=3)
    await comes_to_report(port, 200)

    _status, page = await get(port, "metrics")
    found = figures(page)
    assert (found["tables", "playing"], found["tables", "lobby"]) == (1, 0)
    assert found["moves_total",] == sum(map(len, bot.move_logs().values())) == 3
    assert found["answer_seconds_count",] == found["answer_seconds_bucket", "3.0"] == len(discord.world.interactions)
    assert found["discord_errors_total", "403"] == 1
    assert not [word for each in party.members for word in (each.name, str(each.id)) if word in page]

    assert await bot.stop() == 0
    await bot.start()
    assert figures((await get(port, "metrics"))[1])["tables", "playing"] == 1


async def test_each_check_fails_alone_and_two_bots_in_a_process_do_not_clash(discord, tmp_path, monkeypatch):
    for replacement in aimed.replacements(discord.address):
        monkeypatch.setattr(*replacement)
    monkeypatch.setattr(health, "TICK_SECONDS", 0.01)
    discord.api.faults.web_page(403, "GET */emojis")  # or both would upload them
    ports = port, other_port = free_port(), free_port()
    bot, other = (create_bot(Settings(database_path=tmp_path / f"{each}.db", health_port=each)) for each in ports)
    async with bot, other:
        await bot.login(TOKEN)
        await other.login(TOKEN)
        await comes_to_report(port, 503, gateway=False)
        connection = asyncio.create_task(bot.connect())
        await comes_to_report(port, 200)
        await comes_to_report(other_port, 503, gateway=False)

        with lock_held(tmp_path / f"{port}.db"):
            await comes_to_report(port, 503, database=False)

        monkeypatch.setattr(health, "LONGEST_WAIT", 0.1)
        time.sleep(0.15)  # noqa: ASYNC251 - the stall under test
        await comes_to_report(port, 503, event_loop=False)
        await comes_to_report(port, 200)

        discord.gateway.drop()
        await comes_to_report(port, 503, gateway=False)
    await connection


async def test_a_port_that_is_taken_stops_the_start(bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot.settings["HEALTH_PORT"] = taken.getsockname()[1]
        with pytest.raises(ChildProcessError, match=r"127\.0\.0\.1, port \d+: another program has that port"):
            await bot.start()
