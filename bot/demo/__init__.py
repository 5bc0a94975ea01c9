"""The demo: the real bot on simcord's simulated Discord, played through simcord's page on loopback."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.demo.entrants import NAMES, Entrants
from bot.demo.internals import AdaptedPreview, SteppedEnv
from bot.demo.live import LivePage
from bot.demo.strangers import STRANGER_NAMES, Strangers
from bot.settings import Settings

PLAYERS = (
    "Asha",
    "Bilal",
    "Chitra",
    "Dev",
)  # as in the page's "Viewing as" menu. Asha has Manage Server.
TOPIC = "A simulated Discord. Press Start, or type /29 for the commands."


class PortUnavailable(Exception):
    """The page cannot listen on the port that was asked for."""


@asynccontextmanager
async def open_demo(settings: Settings, port: int = 0, event: bool = False) -> AsyncIterator[LivePage]:
    """A page that shows an open lobby or event. Of the settings, only the pace and the thinking time are used."""
    async with AsyncExitStack() as stack:
        # The simulated server starts empty every time, so tables from an earlier run would have no channel.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="twentynine-demo-"))
        bot = create_bot(
            Settings.model_construct(
                database_path=Path(folder, "demo.db"), pace_seconds=settings.pace_seconds, think_ms=settings.think_ms
            )
        )
        env = SteppedEnv(bot)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        stack.enter_context(env.time_context())

        server = env.create_guild("Twenty-Nine demo")
        channel = server.create_text_channel("twenty-nine", topic=TOPIC)
        organiser = server.create_role("Organiser", permissions=discord.Permissions(manage_events=True))
        manager = server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))

        def join(name: str, *roles: simcord.RoleHandle) -> simcord.MemberActor:
            return server.add_member(env.create_user(name.lower(), global_name=name), roles=list(roles))

        players = [join(PLAYERS[0], organiser, manager), *(join(name, organiser) for name in PLAYERS[1:])]
        entrants = Entrants(channel, list(map(join, NAMES)), bot.services.tables, settings.pace_seconds / 2)

        abroad = env.create_guild("Another club")
        their_channel = abroad.create_text_channel("cards")
        theirs = [abroad.add_member(env.create_user(name.lower())) for name in STRANGER_NAMES]
        strangers = Strangers(their_channel, theirs, [each.id for each in players], bot.services.pool)
        at_tables = [entrants, Entrants(their_channel, theirs, bot.services.tables, settings.pace_seconds / 2)]
        await env.advance_time(2)  # the emoji have used most of this second's requests
        for each in (server, abroad):  # not by command, whose answer would stay on the page
            await bot.services.choices.configs.change(each.id, lambda config: replace(config, strangers=True))
        if event:
            draft = (await players[0].slash(channel, "29event create", rounds=2, deals=1)).response
            assert draft is not None
            await players[0].click(draft, label="Post the event")
            await entrants.enter()
        else:
            await players[0].slash(channel, "29 start")

        preview = env.preview(channel, viewers=players, layout="channel", port=port)
        adapted = AdaptedPreview(preview)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise PortUnavailable(
                f"Port {port} is taken or not allowed. Choose another, or leave --port out."
            ) from None
        yield LivePage(env, adapted, at_tables, strangers)
