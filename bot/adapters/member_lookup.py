"""Asking Discord about members by their ids, which needs no privileged intent."""

import asyncio
from collections.abc import Sequence

import discord

from bot.people import Person

PATIENCE_SECONDS = 1.0  # a board is shown with the names that we have, sooner than late
_MOST_ASKED = 100  # in one request


async def look_up(client: discord.Client, guild_id: int, user_ids: Sequence[int]) -> list[Person] | None:
    found = await members(client, guild_id, user_ids, PATIENCE_SECONDS)
    return None if found is None else [Person(each.id, each.display_name, each.name) for each in found]


async def members(
    client: discord.Client, guild_id: int, user_ids: Sequence[int], patience: float = 5.0
) -> list[discord.Member] | None:
    """Those who are still in the server; None if Discord does not say within so many seconds."""
    guild, found = client.get_guild(guild_id), []
    if guild is None or guild.unavailable:
        return None
    try:
        async with asyncio.timeout(patience):
            for some in discord.utils.as_chunks(user_ids, _MOST_ASKED):
                found += await guild.query_members(user_ids=some, limit=len(some), cache=False)
    except (OSError, RuntimeError, discord.DiscordException):
        return None
    return found
