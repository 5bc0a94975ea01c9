"""The bot, put together from its parts."""

from bot.app.client import TwentyNineBot
from bot.settings import Settings


def create_bot(settings: Settings) -> TwentyNineBot:
    """The bot, not yet connected."""
    return TwentyNineBot(settings)
