"""Asking Discord about members by their ids, which needs no privileged intent."""

import asyncio
from collections.abc import Sequence

import discord

from bot.people import Person

PATIENCE_SECONDS = 1.0  # a board is shown with the names that we have, sooner than late


async def look_up(client: discord.Client, guild_id: int, user_ids: Sequence[int]) -> list[Person] | None:
    """Those who are still in the server; None if Discord does not say."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            found = await guild.query_members(user_ids=list(user_ids), limit=len(user_ids), cache=False)
    except (OSError, RuntimeError, discord.DiscordException):
        return None
    return [Person(each.id, each.display_name, each.name) for each in found]
