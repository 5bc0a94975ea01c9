"""Links that lead to a table."""

from bot.tables.displays import Display


def link(display: Display) -> str:
    """Discord shows it as the channel's name."""
    place, message = display.place, f"/{display.message_id}" if display.message_id else ""
    return f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}{message}"
