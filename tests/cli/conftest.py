import asyncio
import socket
import threading

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from bot.store import wiping
from standin import TOKEN, SimulatedDiscord, aimed


@pytest.fixture(autouse=True)
def _nowhere(request, tmp_path, monkeypatch, own_log):
    """An empty folder, no settings, and in Discord's place a port of our own on which nothing listens."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.names():
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(wiping, "MOUNTS", tmp_path / "mounts")  # the tests may themselves be in a container
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if "server" not in request.fixturenames:  # simcord replaces the network itself, and parses the real URLs
            _aim(monkeypatch, f"127.0.0.1:{silent.getsockname()[1]}")
        yield


@pytest.fixture
def fake_discord(monkeypatch):
    """The simulated Discord, on a thread of its own since a command runs its own event loop."""
    loop = asyncio.new_event_loop()
    discord = loop.run_until_complete(SimulatedDiscord().__aenter__())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    _aim(monkeypatch, discord.address)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield discord
    asyncio.run_coroutine_threadsafe(discord.__aexit__(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def twentynine():
    """Run the command in this process."""
    return lambda *words, stdin=None: CliRunner().invoke(app, words, input=stdin, catch_exceptions=False)


def _aim(monkeypatch, address):
    for replacement in aimed.replacements(address):
        monkeypatch.setattr(*replacement)
