import copy
import gc
import logging
import os
import random
import secrets
from types import SimpleNamespace

import pytest
import simcord

from bot.settings import Settings
from tests.faults.network import Network
from tests.simulation import Server


def pytest_collection_finish():
    """Otherwise the collector would keep walking every imported module."""
    gc.freeze()
    gc.set_threshold(50_000)


def _copied(value):
    """`deepcopy`, but quicker for JSON."""
    kind = type(value)
    if kind is dict:
        return {key: _copied(each) for key, each in value.items()}
    if kind is list:
        return [_copied(each) for each in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


@pytest.fixture(scope="session", autouse=True)
def _quick_copies():
    """simcord copies a message's components each time that they are sent or read."""
    with pytest.MonkeyPatch.context() as patch:
        for module in ("backend.serializers", "components", "results"):
            patch.setattr(f"simcord.{module}.deepcopy", _copied)
        patch.setattr("simcord.http.router.copy", SimpleNamespace(deepcopy=_copied))
        yield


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
async def server(tmp_path, location, monkeypatch, caplog, seeded, virtual_timers, bot_settings, expected_errors):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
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
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.005)


@pytest.fixture
def own_log(monkeypatch):
    """A command sets up the log for the whole process, which other tests share."""
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {logger: logger.level for logger in map(logging.getLogger, (None, "bot", "cogs", "discord"))}
    yield
    for logger, level in levels.items():
        logger.setLevel(level)
