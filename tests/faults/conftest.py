import pytest
import simcord

from tests.faults.network import Network


@pytest.fixture(autouse=True)
def network(monkeypatch):
    return Network(monkeypatch)


@pytest.fixture(autouse=True)
def virtual_timers(monkeypatch):
    """Only `advance_time` fires a timer. Left to itself, simcord waits in real time for any that is nearly due."""
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *_: None)
    monkeypatch.setitem(simcord.Env.__init__.__kwdefaults__, "settle_timeout", 60)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.005)
