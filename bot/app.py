"""The bot: start-up, shut-down, and what it does about Discord's events."""

import asyncio
import importlib.util
import logging
import sys
from collections.abc import Iterable
from contextlib import suppress
from types import ModuleType

import discord
from discord import app_commands
from discord.ext import commands

from bot.command_sync import sync_if_changed
from bot.i18n import LANGUAGES, catalogue
from bot.settings import Settings
from bot.shipped import ROOT
from bot.store import servers
from bot.store.database import Database, NotSaved
from bot.ui import permissions
from bot.ui.club import Club, now
from bot.ui.delivery import errors
from bot.ui.ids import UnknownButton
from bot.ui.languages import CommandTranslator
from bot.ui.request import Request

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60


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
        self._offline_shards: set[int] = set()
        self._keeper: asyncio.Task[None] | None = None
        self.tree.add_command(self._cogs.group)

    async def setup_hook(self) -> None:
        database = await Database.open(self._settings.database_path)
        self.club = Club(self, self._settings, database, self._is_online)
        self._keeper = asyncio.create_task(self._keep_house(), name="housekeeping")
        for language in LANGUAGES:  # compiled now, so that no tap waits for it
            await asyncio.to_thread(catalogue, language)
        await self.tree.set_translator(CommandTranslator())
        try:
            await sync_if_changed(self.tree, database)
        except discord.HTTPException as error:
            log.warning("The commands could not be sent to Discord (%s).", errors.describe(error))
        await self.club.restore()
        self.club.courier.emoji.prepare()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.INVITE)
        log.info("Invite the bot to a server with %s", invite)

    async def close(self) -> None:
        # The gateway goes first, so that no tap arrives after the database has closed.
        try:
            with suppress(AttributeError):  # discord.py's own close assumes that it has connected
                await super().close()
        finally:
            if self._keeper is not None:
                if not self._keeper.cancelling():
                    self._keeper.cancel()
                await asyncio.wait([self._keeper])

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._cogs.on_tap(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""

    async def on_ready(self) -> None:
        """Catch up with the servers that added or removed the bot while it was down."""
        present = {guild.id for guild in self.guilds}
        known = await self.club.records.database.read(servers.known)
        await self.club.records.database.write(servers.mark_present, present)
        await self._leave(guild_id for guild_id in known if guild_id not in present and self._is_ours(guild_id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.club.records.database.write(servers.mark_present, [guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._leave([guild.id])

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
                display.channel.barred = False
                display.refresh()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._lose_messages(event.channel_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._lose_messages(event.channel_id, event.message_ids)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline_shards.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def _keep_house(self) -> None:
        """Forgets departed servers for as long as the bot runs, and closes the club however it stops."""
        records = self.club.records
        try:
            while True:
                with suppress(NotSaved):
                    cutoff = now() - self._settings.forget_after_days * _DAY
                    for guild_id in await records.database.write(servers.forget_removed, cutoff):
                        records.configs.forget(guild_id)
                await asyncio.sleep(_DAY / 4)
        finally:
            await self.club.close()

    async def _leave(self, guild_ids: Iterable[int]) -> None:
        gone = set(guild_ids)
        await self.club.records.database.write(servers.mark_removed, gone, now())
        for live in self.club.room:
            if live.table.guild_id in gone:
                await self._lose_channel(live.table.channel_id)

    async def _lose_channel(self, channel_id: int) -> None:
        if display := self.club.display_in(channel_id):
            await display.lose_channel()

    def _lose_messages(self, channel_id: int, message_ids: Iterable[int]) -> None:
        display = self.club.display_in(channel_id)
        if display and any(display.message.lose(message_id) for message_id in message_ids):
            display.refresh()

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    def _is_ours(self, guild_id: int) -> bool:
        return self.shard_ids is None or self._shard_of(guild_id) in self.shard_ids

    def _is_online(self, guild_id: int) -> bool:
        return self._shard_of(guild_id) not in self._offline_shards
