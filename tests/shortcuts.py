"""Work that the tests on simcord are spared. The socket tests take no shortcut."""

import asyncio
import copy
from functools import lru_cache
from types import SimpleNamespace

import aiosqlite
import simcord.env

from bot.ai import Effort
from bot.delivery import sender
from bot.features.daily import daily_deals
from bot.features.study import reviewer
from bot.store.sqlite import file
from bot.ui.screen import Drawing, Screen


def take(monkeypatch):
    for module in ("backend.serializers", "components", "results"):
        monkeypatch.setattr(f"simcord.{module}.deepcopy", _copied)
    for module in ("gateway", "http.router"):
        monkeypatch.setattr(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_copied))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _execute_here)
    monkeypatch.setattr(simcord.env, "_is_parked", _is_parked_if_all_is_quiet)
    monkeypatch.setattr(simcord.env, "_virtualize_recognized_waits", lambda *_: None)  # every timer is virtual here
    monkeypatch.setattr(file, "FOR_WRITING", (*file.FOR_WRITING, "synchronous = OFF"))
    monkeypatch.setattr(sender, "_pictures_of", _pictures_drawn_once)
    monkeypatch.setattr(reviewer, "REVIEW_EFFORT", Effort(work=4))
    monkeypatch.setattr(daily_deals, "EFFORT", Effort(work=2))


def _pictures_drawn_once(screen):
    """The tests are seeded, so many of them play the same deal among the same names."""
    return _pictures(
        tuple(part._replace(alt="", text="") if isinstance(part, Drawing) else None for part in screen.parts)
    )


@lru_cache(maxsize=2000)
def _pictures(parts, draw=sender._pictures_of):
    return draw(Screen(parts))


def _copied(value):
    """`deepcopy`, but quicker for JSON. simcord copies a message's components each time that they are sent or read."""
    kind = type(value)
    if kind is dict:
        return {key: _copied(each) for key, each in value.items()}
    if kind is list:
        return [_copied(each) for each in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


async def _execute_here(_connection, call, *args, **keywords):
    """Other tasks still run between two calls to SQLite, but no thread has to be woken for each."""
    result = call(*args, **keywords)
    await asyncio.sleep(0)
    return result


def _is_parked_if_all_is_quiet(state, task, deadline, look=simcord.env._is_parked):
    """simcord walks every task's frames to learn whether the bot has settled, even while it plainly has not."""
    at_work = state.work.executors or any(each.when is None for each in state.work.callbacks)
    return not at_work and look(state, task, deadline)
