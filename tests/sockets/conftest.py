import pytest

from standin import BotProcess, Limits, SimulatedDiscord


@pytest.fixture
async def discord():
    async with SimulatedDiscord(Limits.brief()) as discord:
        yield discord
    assert discord.api.mistakes == []


@pytest.fixture
async def bot(request, discord, tmp_path):
    """Not yet started, so that a test can first set the scene."""
    async with BotProcess(discord, tmp_path, PACE_SECONDS=0, THINK_MS=1) as bot:
        yield bot
    request.node.add_report_section("teardown", "bot's log", bot.log)
    assert "Traceback" not in bot.log
    assert " ERROR " not in bot.log
