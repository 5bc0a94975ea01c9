"""The one message that the bot posts unasked: a welcome with the panel, in a server that has just added it."""

from datetime import timedelta

import discord

from bot.connection import errors
from bot.delivery import Sender
from bot.i18n import speaking
from bot.store import servers
from bot.store.choices import Choices
from bot.store.database import Database
from bot.ui.languages import default_language
from bot.ui.screens.front_door import public_panel

_STILL_NEW = timedelta(days=3)  # a host often adds the bot first, and starts it later


async def greet_new_servers(sender: Sender, database: Database, choices: Choices) -> None:
    """Each is noted before it is greeted, so that no failure or restart can greet it twice."""
    for guild in sender.client.guilds:
        joined = None if guild.unavailable or guild.me is None else guild.me.joined_at
        is_new = joined and joined > discord.utils.utcnow() - _STILL_NEW
        if joined and is_new and await database.write(servers.note_welcome, guild.id, joined.timestamp()):
            config = await choices.configs.get(guild.id)
            with speaking(config.language or default_language(guild.preferred_locale, None)):
                welcome = public_panel(welcome=True)
            if channel := _where_to_greet(guild):
                with errors.unless_refused(f"The welcome to server {guild.id}"):
                    await sender.send(welcome, channel.send, by_bot_token=True)


def _where_to_greet(guild: discord.Guild) -> discord.TextChannel | None:
    """Where Discord greets new members, or else the first channel; one that everyone can write in, if there is one."""
    channels = filter(None, (guild.system_channel, *guild.text_channels))
    allowed = [each for each in channels if each.permissions_for(guild.me).send_messages]
    return min(allowed, key=lambda each: not each.permissions_for(guild.default_role).send_messages, default=None)
