import pytest

from bot.store.postgresql import backend


@pytest.fixture
def location(url):
    """Every bot here is on PostgreSQL."""
    return url


@pytest.fixture(autouse=True)
def _hurried(monkeypatch, virtual_timers, own_log):
    monkeypatch.setattr(backend, "RETRY_SECONDS", 0.01)
