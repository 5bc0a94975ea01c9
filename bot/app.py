"""The bot: start-up, shut-down, and what it does about Discord's events."""

import asyncio
import importlib.util
import logging
import sqlite3
import sys
from collections.abc import Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.ai.expert import weights
from bot.housekeeping import Housekeeper
from bot.i18n import LANGUAGES, catalogue
from bot.settings import Settings
from bot.shards import Shards
from bot.shipped import ROOT
from bot.store.database import Database, DatabaseUnavailable, NotSaved
from bot.ui import permissions
from bot.ui.club import Club, now
from bot.ui.ids import UnknownButton
from bot.ui.languages import CommandTranslator
from bot.ui.request import Request

log = logging.getLogger(__name__)

DRAIN_SECONDS = 3  # at shut-down, for the taps that are being answered


def create_bot(settings: Settings) -> "TwentyNineBot":
    """The bot, not yet connected."""
    return TwentyNineBot(settings)


def _load_cogs() -> ModuleType:
    """By path and under a name of our own, since many a folder that a bot is started from has a `cogs/`."""
    name = "twentynine_cogs"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, ROOT / "cogs" / "__init__.py")
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


class _Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, _interaction: discord.Interaction, /) -> bool:
        return cast(TwentyNineBot, self.client).admit()

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Handlers catch their own faults, so this is a command that Discord has and we do not."""

        async def refuse(_request: Request) -> None:
            raise UnknownButton

        log.warning("A command could not be run: %s", error)
        await Request(interaction).run(refuse)


class TwentyNineBot(commands.AutoShardedBot):
    """Uses no privileged intent. Message events are only for noticing that a table's message was deleted."""

    club: Club

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count or 1,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self._settings = settings
        self._cogs = _load_cogs()
        self._keeper: asyncio.Task[None] | None = None
        self._answering: set[asyncio.Task[Any]] = set()
        self._closing = False
        self.tree.add_command(self._cogs.group)

    async def setup_hook(self) -> None:
        """Runs before the gateway connects, so no tap can arrive until every table is restored."""
        path = self._settings.database_path
        self._shards = Shards(self.shard_count or 1, self.shard_ids, now)
        for language in LANGUAGES:  # compiled now, so that no tap waits for it
            await asyncio.to_thread(catalogue, language)
        await asyncio.to_thread(weights.load)  # likewise
        await self.tree.set_translator(CommandTranslator())
        self.club = Club(self, self._settings, await Database.open(path), self._shards.online)
        self._housekeeper = Housekeeper(self, self.club, self._shards)
        try:
            await self.club.restore()
        except BaseException as error:
            await self.club.close()
            if isinstance(error, NotSaved):
                raise DatabaseUnavailable(f"The database {path} is locked, or its disk is full.") from None
            if isinstance(error, sqlite3.DatabaseError):
                raise DatabaseUnavailable(f"The database {path} is damaged ({error}). Restore a backup.") from None
            raise
        self._keeper = asyncio.create_task(self._keep_house(), name="housekeeping")
        await asyncio.sleep(0)  # a task that is cancelled before it has begun never reaches its `finally`
        self.club.courier.emoji.prepare()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.INVITE)
        log.info("Invite the bot to a server with %s", invite)

    async def close(self) -> None:
        """Finish the answers that have begun, then stop the tables, and only then hang up."""
        self._closing = True
        try:
            if self._answering:
                _answered, late = await asyncio.wait(self._answering, timeout=DRAIN_SECONDS)
                for handler in late:
                    handler.cancel()
        finally:
            if self._keeper is not None:
                if not self._keeper.cancelling():
                    self._keeper.cancel()
                await asyncio.wait([self._keeper])
            with suppress(AttributeError):  # discord.py's own close assumes that it has connected
                await super().close()

    def admit(self) -> bool:
        """Whether the present task may answer an interaction. If so, shut-down waits for it."""
        if self._closing:
            return False
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)
        return True

    def dispatch(self, event_name: str, /, *args: object, **kwargs: object) -> None:
        if not self._closing:
            super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and self.admit():
            await self._cogs.on_tap(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""

    async def on_ready(self) -> None:
        await self._housekeeper.take_stock()

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        if self.is_ready():  # until then the list of servers is not whole
            await self._housekeeper.take_stock()

    on_guild_remove = on_guild_join

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channel(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if display := self.club.display_in(event.thread_id):
            state = event.data["thread_metadata"]
            if state["archived"] or state.get("locked"):
                await display.shut_thread()
            else:
                display.channel.unbar()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._lose_messages(event.channel_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._lose_messages(event.channel_id, event.message_ids)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards.lose(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards.regain(shard_id)

    on_shard_resumed = on_shard_connect

    async def _keep_house(self) -> None:
        """Closes the club however the bot stops, even if that is by cancelling every task."""
        try:
            await self._housekeeper.run()
        finally:
            await self.club.close()

    async def _lose_channel(self, channel_id: int) -> None:
        if display := self.club.display_in(channel_id):
            await display.lose_channel()

    def _lose_messages(self, channel_id: int, message_ids: Iterable[int]) -> None:
        if display := self.club.display_in(channel_id):
            display.lose_messages(message_ids)
