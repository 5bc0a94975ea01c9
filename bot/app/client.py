"""The bot: start-up, shut-down, and what it does about Discord's events."""

import asyncio
import importlib.util
import logging
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands
from sqlalchemy.exc import DBAPIError

from bot import ROOT
from bot.ai.expert import weights
from bot.app.health import HealthServer
from bot.app.housekeeping import Housekeeper
from bot.app.services import Services
from bot.connection.commands import allows_user_installs
from bot.connection.gateway import Gateway
from bot.connection.web_api import WebApi
from bot.i18n import LANGUAGES, catalogue
from bot.settings import Settings
from bot.store.choosing import choose
from bot.store.database import Database
from bot.store.errors import DatabaseInUse, DatabaseUnavailable, DatabaseUnreachable, NotSaved
from bot.store.postgresql.url import Url
from bot.store.shards import Shards
from bot.tables.displays import Place
from bot.ui import permissions
from bot.ui.languages import CommandTranslator

log = logging.getLogger(__name__)

DRAIN_SECONDS = 3  # at shut-down, for the taps that are being answered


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
        log.warning("A command could not be run: %s", error)
        await cast(TwentyNineBot, self.client).on_unknown_command(interaction)


class TwentyNineBot(commands.AutoShardedBot):
    """The client. It uses no privileged intent; message events only tell it that a table is buried or deleted."""

    services: Services

    def __init__(self, settings: Settings) -> None:
        self._own_shards = Shards.of(settings.shard_count, settings.shard_ids)
        self._web = WebApi(self._own_shards.share)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, moderation=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            proxy=settings.proxy,
            http_trace=self._web.trace,
            enable_debug_events=True,  # for the gateway's acknowledgements of heartbeats
            shard_count=settings.shard_count or 1,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self._settings = settings
        self._gateway = Gateway(self)
        host, port = settings.health_host, settings.health_port
        self._health = HealthServer(host, port, self._gateway, self._web.trace) if port else None
        self._cogs = _load_cogs()
        self._keeper: asyncio.Task[None] | None = None
        self._answering: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._giving_way: asyncio.Task[None] | None = None
        for command in self._cogs.commands:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        """Runs before the gateway connects, so no tap can arrive until every table is restored."""
        for language in LANGUAGES:  # compiled now, so that no tap waits for it
            await asyncio.to_thread(catalogue, language)
        await asyncio.to_thread(weights.load)  # likewise
        await self.tree.set_translator(CommandTranslator())
        where = await asyncio.to_thread(choose, self._settings)
        database = await Database.open(where, self._own_shards)
        database.when_superseded(self._give_way)
        self.services = Services(self, self._settings, self._web, self._gateway, database)
        self.parts = self.services.by_type()
        self._housekeeper = Housekeeper(self, self._web, self._gateway, self.services)
        try:
            if self._health:
                await self._health.start(self.services)
            await self.services.events.restore(self._gateway.serves)
            await self.services.tables.restore()
            await self.services.matchmaker.resume()
        except BaseException as error:
            await self._close_services()
            if isinstance(error, NotSaved):
                raise (DatabaseUnreachable if isinstance(where, Url) else DatabaseUnavailable)(error.for_host) from None
            if isinstance(error, DBAPIError):
                raise DatabaseUnavailable(
                    f"The database {where} is damaged ({error.orig}). Restore a backup."
                ) from None
            raise
        self._keeper = asyncio.create_task(self._keep_house(), name="housekeeping")
        await asyncio.sleep(0)  # a task that is cancelled before it has begun never reaches its `finally`
        log.info("Invite the bot to a server with %s", permissions.invite_link(self))
        if allows_user_installs(self.application):
            log.info("Add it to an account, to play in any DM or server, with %s", permissions.install_link(self))

    async def connect(self, *, reconnect: bool = True) -> None:
        """Raises `DatabaseInUse` if it stopped because another process had taken its tables."""
        await super().connect(reconnect=reconnect)
        if self._giving_way:
            raise DatabaseInUse("Another process has taken over this one's tables, having found it silent.")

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
        """Whether the present task may handle an event. If so, shut-down waits for it."""
        if self._closing:
            return False
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)
        return True

    def dispatch(self, event_name: str, /, *args: object, **kwargs: object) -> None:
        if not self._closing:
            self._gateway.notice(event_name, args[0] if args else None)
            super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if (
            interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)
            and self.admit()
        ):
            await self._cogs.on_tap(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """Only that there is one is noted. Its content is not sent to the bot."""
        if message.author != self.user:
            self.services.delivery.note_chat(
                Place(message.channel.id, message.guild.id if message.guild else 0), message.id
            )

    async def on_unknown_command(self, interaction: discord.Interaction) -> None:
        self._housekeeper.check_commands()
        await self._cogs.on_tap(interaction)

    async def on_ready(self) -> None:
        self.services.events.resume()
        self._housekeeper.check_servers()

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        self._housekeeper.check_servers()

    on_guild_remove = on_guild_available = on_guild_join

    async def on_shard_ready(self, shard_id: int) -> None:
        """After the first, a new session means that events were missed."""
        if self.is_ready():
            self._housekeeper.check_servers()
            self.services.delivery.resend(lambda guild_id: self._gateway.shard_of(guild_id) == shard_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if self.admit():
            await self.services.delivery.channel_deleted(Place(channel.id, channel.guild.id))
            if channel.id in (await self.services.choices.configs.get(channel.guild.id)).channels:
                self._housekeeper.check_servers()

    async def on_member_ban(self, guild: discord.Guild, user: discord.User | discord.Member) -> None:
        """Sent only where the bot has Ban Members or View Audit Log, which it does not ask for."""
        if self.admit():
            await self.services.members.gone(guild.id, user.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if self.admit():
            await self.services.delivery.channel_deleted(Place(event.thread_id, event.guild_id))

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if self.admit():
            state, place = event.data["thread_metadata"], Place(event.thread_id, event.guild_id)
            await self.services.delivery.thread_changed(place, shut=state["archived"] or state.get("locked", False))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.services.delivery.messages_deleted(Place(event.channel_id, event.guild_id or 0), [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.services.delivery.messages_deleted(Place(event.channel_id, event.guild_id or 0), event.message_ids)

    def _give_way(self) -> None:
        if not self._closing:
            self._closing = True
            self._giving_way = asyncio.create_task(self.close())

    async def _keep_house(self) -> None:
        """Closes the services however the bot stops, even if that is by cancelling every task."""
        try:
            await self._housekeeper.run()
        finally:
            self._gateway.close()
            await self._close_services()

    async def _close_services(self) -> None:
        try:
            if self._health:  # first, so that a process that waits for the database finds the port free
                await self._health.close()
        finally:
            await self.services.close()
