import io
import logging
import sys
import threading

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


def test_a_windows_console_that_is_held_does_not_hold_the_bot(monkeypatch):
    released, written = threading.Event(), threading.Event()

    class HeldConsole(io.StringIO):
        def write(self, text):
            released.wait(10)
            super().write(text)
            written.set()

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "stderr", console := HeldConsole())
        start_logging(Settings(discord_token=TOKEN))
    logging.getLogger("bot").info("Using %s", TOKEN)
    assert not written.is_set()
    released.set()
    assert written.wait(10)
    assert console.getvalue().endswith(" INFO    bot: Using [token]\n")
