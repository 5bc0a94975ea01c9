import gc
import logging
import os
import random
import secrets
import shutil
from pathlib import Path

import pytest
import simcord

from bot.settings import Settings
from bot.store.sqlite import file
from tests import shortcuts
from tests.faults.network import Network
from tests.simulation import Server


def pytest_collection_finish():
    """Otherwise the collector would keep walking every imported module."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A file to copy, which is quicker than making each test's from the schema."""
    path = tmp_path_factory.mktemp("empty") / "empty.db"
    with file.connect(path):
        pass
    return path


@pytest.fixture
def bot_settings():
    """Override this in a module or class to start the bot with other settings."""
    return {}


@pytest.fixture
def seeded(monkeypatch):
    """The operating system's randomness, made repeatable."""
    rng = random.Random(29)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr(secrets, "choice", rng.choice)
    monkeypatch.setattr(secrets, "randbits", lambda bits: 29)
    return rng


@pytest.fixture
def expected_errors():
    """Add part of each ERROR line that a test means to cause. Any other fails it."""
    return []


@pytest.fixture
async def server(
    empty_database, tmp_path, location, monkeypatch, caplog, seeded, virtual_timers, bot_settings, expected_errors
):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    if isinstance(location, Path) and not location.exists():
        shutil.copy(empty_database, location)
    async with Server.running(location, **bot_settings) as server:
        yield server
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [line for line in errors if not any(part in line for part in expected_errors)] == []
    assert [part for part in expected_errors if not any(part in line for line in errors)] == []


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


@pytest.fixture
def virtual_timers(monkeypatch):
    """Only `advance_time` fires a timer. Left to itself, simcord waits in real time for any that is nearly due."""
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *_: None)
    monkeypatch.setitem(simcord.Env.__init__.__kwdefaults__, "settle_timeout", 60)
    settle = simcord.Env._settle_internal  # which would give the bot only 5 s to start, however busy the machine
    patient = {"timeout": None, "idle": 0.005}
    monkeypatch.setattr(simcord.Env, "_settle_internal", lambda env, **how: settle(env, **how | patient))
    shortcuts.take(monkeypatch)


@pytest.fixture
def own_log(monkeypatch):
    """A command sets up the log for the whole process, which other tests share."""
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {logger: logger.level for logger in map(logging.getLogger, (None, "bot", "cogs", "discord"))}
    yield
    for logger, level in levels.items():
        logger.setLevel(level)
