"""What to tell a host whose token is missing, or is something else from the same web page."""

import os
import re

from bot.env_file import meant_by
from bot.settings import ENV_FILE, Settings

PORTAL = "https://discord.com/developers/applications"
WHERE = f"Open {PORTAL}, choose the application, then Bot, then Reset Token"

_LOOKALIKES = {
    r"\d{17,20}": "the Application ID, not the bot's token",
    r"[0-9a-f]{64}": "the Public Key, not the bot's token",
    r"[\w-]{32}": "the OAuth2 Client Secret, not the bot's token",
    r"https?://.*": "a link, not the bot's token",
    r"[\w-]{20,}\.[\w-]{0,7}(\.[\w-]{0,20})?": "only part of a token",
    r"([\w-]{20,}\.[\w-]+\.[\w-]+)\1": "the token twice over",
    r".*[^\w.-].*": "a space or another character that no token has",
}


def why_no_token() -> str:
    """One line on what to do about it."""
    for name in os.environ:
        if name.upper() not in Settings.names() and meant_by(name.upper(), ["DISCORD_TOKEN"]) == "DISCORD_TOKEN":
            return f"DISCORD_TOKEN is not set, but {name} is. If that is the bot's token, rename it to DISCORD_TOKEN."
    return f"DISCORD_TOKEN is not set. {WHERE}, and save it as DISCORD_TOKEN=… in {ENV_FILE.resolve()}"


def mistaken_for_token(token: str) -> str | None:
    """Says what was pasted in place of the token, if its shape tells. Any other text is for Discord to judge."""
    for shape, what in _LOOKALIKES.items():
        if re.fullmatch(shape, token, re.ASCII | re.DOTALL):
            return f"DISCORD_TOKEN holds {what}. {WHERE}, and copy all of it."
    return None
