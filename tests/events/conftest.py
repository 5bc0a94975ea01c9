import pytest

from bot.connection import web_api


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    """The simulated clock stands still while a round opens, so the limiter's second would never pass."""
    monkeypatch.setattr(web_api, "WINDOW_SECONDS", 0)
