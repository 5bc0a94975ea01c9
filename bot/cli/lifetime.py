"""The bot's life as a process: check the login, wait for the database, connect, and close."""

import asyncio
import logging
from itertools import count

from bot.app import create_bot
from bot.cli.login import explained, try_login
from bot.cli.tuning import tune_interpreter
from bot.settings import Settings
from bot.store import choosing, wiping
from bot.store.database import Database, DatabaseInUse
from bot.store.location import Location
from bot.store.shards import Shards

log = logging.getLogger(__name__)

HANDOVER_SECONDS = 90.0  # longer than a host overlaps two processes, and than a dead one's lease on PostgreSQL
RETRY_SECONDS = 0.25


async def host(settings: Settings, token: str) -> None:
    """Run the bot until it is cancelled. Raises `CannotConnect` or `DatabaseUnavailable`."""
    risk = wiping.require_lasting(settings)
    where = await asyncio.to_thread(choosing.choose, settings)
    await _wait_for_database(where, Shards.of(settings.shard_count, settings.shard_ids))
    if risk:
        log.warning("%s", risk)
    if settings.https_proxy and not settings.proxy:
        log.info("HTTPS_PROXY is not used: NO_PROXY covers discord.com, or it is not an http:// or https:// address.")
    login = await try_login(token, settings.proxy)
    shard_count = settings.shard_count or login.advised_shards
    if pause := login.pause_before(len(settings.shard_ids or range(shard_count))):
        log.warning(
            "Only %d of today's %d logins are left, so the bot has been restarting often. Waiting %.0f s to connect.",
            login.logins_left,
            login.logins_a_day,
            pause,
        )
        await asyncio.sleep(pause)
    with explained():
        async with create_bot(settings.model_copy(update={"shard_count": shard_count})) as bot:
            tune_interpreter()
            running = asyncio.create_task(bot.start(token))
            try:
                await asyncio.shield(running)  # while it connects, discord.py can swallow a cancellation
            except asyncio.CancelledError:
                running.cancel()
                log.info("Stopping. Open tables will carry on at the next start.")
                await asyncio.wait([running], timeout=1)
                raise


async def _wait_for_database(where: Location, shards: Shards) -> None:
    """Return once no other process has these shards. During a redeploy the old one lets go within seconds."""
    for attempt in count():
        try:
            database = await Database.open(where, shards)
        except DatabaseInUse:
            if attempt * RETRY_SECONDS >= HANDOVER_SECONDS:
                raise
            if attempt == 0:
                log.warning("Another process has %s. Waiting up to %.0f s for it to stop.", where, HANDOVER_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)
        else:
            await database.close()
            return
