"""Reading an interaction into a `Request`."""

from functools import partial
from typing import Any, cast

import discord

from bot.people import Person
from bot.store.choices import Choices
from bot.tables.displays import Place
from bot.ui.languages import default_language, language_of
from bot.ui.permissions import ChannelFacts
from bot.ui.request import Request


def place_of(interaction: discord.Interaction) -> Place:
    return Place(interaction.channel_id or 0, interaction.guild_id or 0)


async def request_of(interaction: discord.Interaction, channel: ChannelFacts, choices: Choices) -> Request:
    user, place, granted = interaction.user, place_of(interaction), interaction.permissions
    preferences, language = await choices.preferences.get(user.id), language_of(interaction.locale)
    return Request(
        id=interaction.id,
        now=discord.utils.utcnow().timestamp(),
        person=Person(user.id, user.display_name, user.name),
        may=lambda permission: granted.administrator or getattr(granted, permission),
        preferences=preferences,
        discord_language=language,
        place=place,
        parent_id=channel.parent_id,
        in_own_dm=channel.kind is discord.ChannelType.private and not channel.tokens_only,
        sees=partial(_sees, interaction),
        place_language=default_language(interaction.guild_locale, preferences.language or language),
        config=await choices.configs.get(place.scope),
        values=_values_in(cast(dict[str, Any], interaction.data)),
        channel=channel,
    )


def _values_in(data: dict[str, Any]) -> tuple[str, ...]:
    typed = (each["component"].get("value") or "" for each in data.get("components", ()))
    return (*map(str, data.get("values", ())), *typed)


def _sees(interaction: discord.Interaction, channel_id: int) -> bool:
    """A private thread's members are not known, so it is taken to be closed."""
    channel, member = interaction.guild and interaction.guild.get_channel_or_thread(channel_id), interaction.user
    if not channel or not isinstance(member, discord.Member) or channel.type is discord.ChannelType.private_thread:
        return channel_id == interaction.channel_id
    return channel.permissions_for(member).view_channel
