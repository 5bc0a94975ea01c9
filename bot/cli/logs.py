"""The log: on standard error, one line an event, and never a token."""

import atexit
import logging
import re
import sys
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

import aiohttp

from bot.settings import Settings

_NOISE = ("voice will NOT be supported", "logging in using static token")
_FORMAT = "%(asctime)s %(levelname)-7s %(name)s: %(message)s"
_URL_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
_URL_PASSWORD = re.compile(r"(?<=://)\S+@")


def without_url_secrets(text: str) -> str:
    """The text without interactions' tokens and proxies' passwords. Both are in URLs, which aiohttp's errors quote."""
    return _URL_PASSWORD.sub("", _URL_TOKEN.sub(r"\1[token]", text))


class _WithoutTokens(logging.Formatter):
    """A formatter that hides secrets. It works on the finished text, to cover arguments and tracebacks too."""

    def __init__(self, token: str | None) -> None:
        super().__init__(_FORMAT)
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = without_url_secrets(super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(settings: Settings) -> None:
    # A click in a Windows console holds up whoever writes to it until a key is pressed, and would freeze every table.
    handler = _through_a_thread() if sys.platform == "win32" else logging.StreamHandler()
    handler.setFormatter(_WithoutTokens(settings.discord_token.get_secret_value() if settings.discord_token else None))
    handler.addFilter(_tidy)
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Libraries stay above DEBUG, where they print whole messages and rows: every hidden card.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(max(level, logging.INFO))
    for ours in ("bot", "twentynine_cogs"):
        logging.getLogger(ours).setLevel(level)


def _through_a_thread() -> logging.Handler:
    handler = QueueHandler(SimpleQueue())
    writer = QueueListener(handler.queue, logging.StreamHandler())
    writer.start()
    atexit.register(writer.stop)
    return handler


def _tidy(record: logging.LogRecord) -> bool:
    """Drop discord.py's lines that say nothing, and cut its traceback for a lost connection down to the cause."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.shard" and isinstance(error, (OSError, aiohttp.ClientError)):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({error or 'timed out'})", None, None
    return not str(record.msg).endswith(_NOISE)
