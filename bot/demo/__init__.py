"""The demo: the real bot on simcord's simulated Discord, played through simcord's page on loopback."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import simcord

from bot.app import create_bot
from bot.demo.live import LivePage, SteppedEnv, emoji_pictures
from bot.demo.page import adapt_page
from bot.settings import Settings

PLAYERS = ("Asha", "Bilal", "Chitra", "Dev")  # the page's "Viewing as" menu switches between them
TOPIC = "A simulated Discord. Press Start, or type /29 for the commands."


class PortUnavailable(Exception):
    """The page cannot listen on the port that was asked for."""


@asynccontextmanager
async def open_demo(settings: Settings, port: int = 0) -> AsyncIterator[LivePage]:
    """A page that shows an open lobby. Of the settings, only the pace and the thinking time are used."""
    async with AsyncExitStack() as stack:
        # The simulated server starts empty every time, so tables from an earlier run would have no channel.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="twentynine-demo-"))
        bot = create_bot(
            Settings.model_construct(
                database_path=Path(folder, "demo.db"), pace_seconds=settings.pace_seconds, think_ms=settings.think_ms
            )
        )
        env = SteppedEnv(bot, settle_timeout=120)
        env.backend.bot_user.name = "29"
        env.backend.advance_clock((datetime.now(UTC) - env.now()).total_seconds())
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        stack.enter_context(env.time_context())

        server = env.create_guild("Twenty-Nine demo")
        channel = server.create_text_channel("twenty-nine", topic=TOPIC)
        players = [server.add_member(env.create_user(name.lower(), global_name=name)) for name in PLAYERS]
        await env.advance_time(1)  # the emoji have used most of this second's requests
        await players[0].slash(channel, "29 start")

        preview = env.preview(channel, viewers=players, layout="channel", assets=emoji_pictures(env), port=port)
        adapt_page(preview)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise PortUnavailable(
                f"Port {port} is taken or not allowed. Choose another, or leave --port out."
            ) from None
        yield LivePage(env, preview)
