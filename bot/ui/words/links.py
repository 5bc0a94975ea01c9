"""Links that lead to a table."""

from bot.tables.spec import Place


def link(place: Place, message_id: int | None) -> str:
    """Discord shows it as the channel's name. A private message has no address, so its channel stands for it."""
    message = f"/{message_id}" if message_id and not place.viewer else ""
    return f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}{message}"
