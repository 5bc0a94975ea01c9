"""The chores of a running bot: its commands, and the servers that have added or removed it."""

import asyncio
import logging

from discord.ext import commands

from bot.command_sync import sync_if_changed
from bot.faults import traced
from bot.shards import Shards
from bot.store import privacy, servers
from bot.store.database import NotSaved
from bot.ui.club import Club, now
from bot.ui.delivery import errors

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
ROUND_SECONDS = DAY / 4
RETRY_SECONDS = 300


class Housekeeper:
    """Works beside the tables, so that no game waits for a chore or ends because one failed."""

    def __init__(self, bot: commands.AutoShardedBot, club: Club, shards: Shards) -> None:
        self._bot = bot
        self._club = club
        self._shards = shards
        self._database = club.records.database

    async def run(self) -> None:
        """Do the chores until cancelled."""
        synced = False
        while True:
            try:
                if self._bot.is_ready():
                    await self.take_stock()
                synced = synced or await self._sync_commands()
            except Exception as error:
                log.error("Housekeeping failed: %s", traced(error))
            await asyncio.sleep(ROUND_SECONDS if synced else RETRY_SECONDS)

    async def take_stock(self) -> None:
        """Close the tables of servers that have removed the bot, and forget those that did so long ago."""
        known = await self._database.read(servers.known)
        gone = {each for each in known if self._shards.hold(each) and self._bot.get_guild(each) is None}
        for live in self._club.room:
            if live.table.guild_id in gone and (display := self._club.display_in(live.table.channel_id)):
                await display.lose_channel()
        try:
            await self._database.write(servers.mark_removed, gone, now())
            cutoff = now() - self._club.settings.forget_after_days * DAY
            while await self._database.write(privacy.thin_removed, cutoff):
                pass  # other writes get their turn between slices
            for guild_id in await self._database.write(servers.forget_removed, cutoff):
                self._club.records.configs.forget(guild_id)
        except NotSaved:
            log.warning("Departed servers will be dealt with at the next round.")

    async def _sync_commands(self) -> bool:
        try:
            await sync_if_changed(self._bot.tree, self._database)
        except (NotSaved, *errors.FAILURES) as error:
            log.warning("The commands could not be sent to Discord (%s), and will be again.", errors.describe(error))
            return False
        return True
