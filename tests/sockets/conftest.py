from contextlib import asynccontextmanager

import pytest
import pytest_asyncio

from standin import BotProcess, Limits, Party, SimulatedDiscord
from tests.sockets.moved_clock import Time


@asynccontextmanager
async def _simulated():
    async with SimulatedDiscord(Limits.brief()) as discord:
        yield discord
    assert discord.api.mistakes == []


@asynccontextmanager
async def _hosted(discord, folder):
    async with BotProcess(discord, folder, PACE_SECONDS=0, THINK_MS=1) as bot:
        yield bot
    assert "Traceback" not in bot.log, bot.log
    assert " ERROR " not in bot.log, bot.log


@pytest.fixture
async def discord():
    async with _simulated() as discord:
        yield discord


@pytest.fixture
async def bot(request, discord, tmp_path, location):
    """Not yet started, so that a test can first set the scene."""
    async with _hosted(discord, tmp_path) as bot:
        if isinstance(location, str):
            bot.settings["DATABASE_URL"] = location
        yield bot
        request.node.add_report_section("teardown", "bot's log", bot.log)


@pytest.fixture
def time(discord, bot):
    return Time(discord, bot)


@pytest.fixture
def party(discord):
    """Four people in a channel, so that nothing moves unless they or a clock move it."""
    return Party.gather(discord.world, discord.world.add_server(), people=4)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """Discord, a bot and their time, for a module whose tests each keep to a server of their own."""
    async with _simulated() as discord, _hosted(discord, tmp_path_factory.mktemp("bot")) as bot:
        time = Time(discord, bot)
        discord.application.allow_user_installs()
        await bot.start()
        await time.passes(5)  # discord.py waits 2 s for more servers before it is ready
        yield discord, bot, time
