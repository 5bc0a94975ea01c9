"""The chores of a running bot: checking all that it remembers about Discord against Discord, and mending it."""

import asyncio
from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.adapters.welcome import greet_new_servers
from bot.app.daily_backups import DailyBackups
from bot.app.services import Services, now
from bot.connection import commands as application_commands
from bot.connection.gateway import Gateway
from bot.connection.retrying import RetryingJob
from bot.connection.web_api import WebApi
from bot.features.daily import queries
from bot.features.ratings import standings
from bot.server_config import ServerConfig
from bot.store import servers, tables

DAY = 24 * 60 * 60
ROUND_SECONDS = DAY / 4


class Housekeeper:
    """Works beside the tables, so that no game waits for a chore or ends because one failed."""

    def __init__(self, bot: commands.AutoShardedBot, web: WebApi, gateway: Gateway, services: Services) -> None:
        self._bot = bot
        self._web = web
        self._gateway = gateway
        self._services = services
        self._commands = RetryingJob("Sending the commands to Discord")
        self._servers = RetryingJob("Checking the list of servers")
        self._welcomes = RetryingJob("Greeting new servers")
        self._backups = RetryingJob("Keeping the backups")
        self._daily_backups = DailyBackups(services.database.location, services.settings.database_path)
        self._erasures = RetryingJob("Taking erased players out of tables")
        services.database.watch(tables.to_forget, partial(self._erasures.run_soon, services.tables.forget_erased))

    async def run(self) -> None:
        """Do every chore now and then, until cancelled."""
        try:
            while True:
                self.check_commands()
                self.check_servers()
                self._services.delivery.sender.emoji.check()
                self._backups.run_soon(partial(self._daily_backups.keep, ROUND_SECONDS))
                await asyncio.sleep(ROUND_SECONDS)
        finally:
            self._commands.close()
            self._servers.close()
            self._welcomes.close()
            self._backups.close()
            self._erasures.close()
            await self._daily_backups.close()

    def check_commands(self) -> None:
        self._commands.run_soon(partial(application_commands.sync, self._bot.tree, self._web))

    def check_servers(self) -> None:
        if self._bot.is_ready():  # until then the list of servers is not whole
            self._servers.run_soon(self._take_stock)
            self._services.routines.wake()  # their timers stand still while the machine sleeps
            self._services.reminders.wake()
            services = self._services
            self._welcomes.run_soon(
                partial(greet_new_servers, services.delivery.sender, services.database, services.choices)
            )

    async def _take_stock(self) -> None:
        """Forget the servers, channels and periods that are gone."""
        database, configs = self._services.database, self._services.choices.configs
        await self._services.retention.take_stock()
        for guild_id, channels in (await database.read(servers.chosen_channels)).items():
            guild = self._bot.get_guild(guild_id)
            if guild and not guild.unavailable and (gone := {each for each in channels if not guild.get_channel(each)}):
                await configs.change(guild_id, partial(_without_channels, gone))
        await database.write(queries.forget_marks, now())
        await database.write_in_slices(standings.delete_retired)


def _without_channels(gone: set[int], config: ServerConfig) -> ServerConfig:
    return replace(config, channels=tuple(each for each in config.channels if each not in gone))
