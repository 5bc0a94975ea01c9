import logging

import pytest

from bot.cli.logs import start_logging
from bot.settings import Settings

TOKEN = "made-up.for.tests"


@pytest.fixture
def logged(capsys):
    """Start the log at its most talkative, and give a function that reads it."""

    def start():
        start_logging(Settings(discord_token=TOKEN, log_level="debug"))
        return lambda: capsys.readouterr().err

    return start


def test_no_token_is_logged_even_in_a_traceback(logged):
    read = logged()
    try:
        raise OSError(f"Bot {TOKEN} at /webhooks/12/aW50ZXJhY3Rpb24/messages")
    except OSError:
        logging.getLogger("bot.ui").exception("Failed with %s", TOKEN)
    text = read()
    assert "Failed with [token]" in text
    assert "OSError: Bot [token] at /webhooks/12/[token]/messages" in text


def test_a_proxys_password_is_not_logged(logged):
    read = logged()
    logging.getLogger("discord.client").error("Cannot use %s", "http://asha:p@ss/word@proxy:3128")
    assert read().endswith("Cannot use http://proxy:3128\n")


def test_libraries_do_not_print_payloads(logged):
    read = logged()
    for name in ("discord.http", "discord.webhook.async_", "aiosqlite", "bot.tables", "twentynine_cogs.hand"):
        logging.getLogger(name).debug("from %s", name)
    assert [line.split()[-1] for line in read().splitlines()] == ["bot.tables", "twentynine_cogs.hand"]


def test_a_lost_connection_is_one_line(logged):
    read = logged()
    logging.getLogger("discord.shard").error("Reconnecting shard %s", 0, exc_info=ConnectionResetError("reset"))
    (line,) = read().splitlines()
    assert line.endswith("Reconnecting shard 0 (reset)")
