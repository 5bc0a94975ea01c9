"""Telling Discord about the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

from discord import app_commands

from bot.store import facts
from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Discord's own list is read too, since a restored or moved database may remember another application's."""
    assert tree.translator is not None
    payload = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    fact = f"commands:{tree.client.application_id}"
    if await database.read(facts.get, fact) == digest and await tree.fetch_commands():
        return
    await tree.sync()
    await database.write(facts.put, fact, digest)
    log.info("The commands were sent to Discord.")
