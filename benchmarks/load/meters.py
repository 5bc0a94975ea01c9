"""Gauges for another process's event loop, processor time and memory. They read Linux's /proc."""

import asyncio
import gc
import os
import time
from bisect import bisect_left
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from standin import SimulatedDiscord
from standin.api.call import ApiCall
from standin.interactions import Interaction

_PING_SECONDS = 0.01
_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")


class TimeUsed(NamedTuple):
    """Seconds on the wall, and of processor time."""

    wall: float
    loop: float  # the bot's main thread
    bot: float
    standin: float
    machine: float

    @classmethod
    def so_far(cls, pids: Sequence[int]) -> "TimeUsed":
        user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
        loop = sum(_seconds_in(f"/proc/{pid}/task/{pid}/stat") for pid in pids)
        bot = sum(_seconds_in(f"/proc/{pid}/stat") for each in pids for pid in _family(each))
        return cls(time.perf_counter(), loop, bot, time.process_time(), (user + nice + system) / _TICKS_A_SECOND)

    def __str__(self) -> str:
        loop, bot, standin, machine = (each / self.wall for each in self[1:])
        others = max(0, machine - bot - standin)
        return f"cores: bot {bot:.2f} ({loop:.2f} on its loop), stand-in {standin:.2f}, other programs {others:.2f}"


class Window(NamedTuple):
    """What happened while the bot was watched."""

    spent: TimeUsed
    interactions: list[Interaction]
    calls: list[ApiCall]
    frames: int  # changes to public messages

    @property
    def pictures(self) -> int:
        return sum(call.pictures for call in self.calls)

    @property
    def by_bot_token(self) -> list[ApiCall]:
        return [call for call in self.calls if call.by_bot_token]

    @property
    def busiest_second(self) -> int:
        times = [call.at for call in self.by_bot_token]
        return max((bisect_left(times, at + 1) - number for number, at in enumerate(times)), default=0)


class Watch:
    """From its making until `stop`. The stand-in stops collecting garbage, which would pass for a stall."""

    def __init__(self, discord: SimulatedDiscord, pids: Sequence[int]) -> None:
        gc.disable()
        self._discord, self._pids = discord, pids
        self._before = len(discord.world.interactions), len(discord.api.calls), self._frames()
        self._began = TimeUsed.so_far(pids)

    def stop(self) -> Window:
        spent = TimeUsed(*(end - start for start, end in zip(self._began, TimeUsed.so_far(self._pids), strict=True)))
        interactions, calls, frames = self._before
        seen = list(self._discord.world.interactions.values())[interactions:]
        return Window(spent, seen, self._discord.api.calls[calls:], self._frames() - frames)

    def _frames(self) -> int:
        return sum(count for event, count in self._discord.gateway.published.items() if event.startswith("MESSAGE_"))


async def longest_stall(discord: SimulatedDiscord, during: Awaitable[object]) -> str:
    """The slowest answer to a websocket ping. Pings cost the loop time, so measure that apart."""
    longest, work = 0.0, asyncio.ensure_future(during)
    while not work.done():
        sent = time.perf_counter()
        await discord.gateway.ping()
        longest = max(longest, time.perf_counter() - sent)
        await asyncio.sleep(_PING_SECONDS)
    await work
    return f"longest stall {1000 * longest:.0f} ms"


def spread(interactions: Sequence[Interaction]) -> str:
    waits = sorted(each.waited for each in interactions if each.waited is not None)
    median, p99, worst = (1000 * waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1))
    in_time = sum(wait <= 0.1 for wait in waits) / len(interactions)
    missed = sum(each.response_type is None for each in interactions)
    return (
        f"{len(interactions)} taps and commands, {in_time:.2%} in 100 ms, {missed} not in 3 s; "
        f"median {median:.1f}, p99 {p99:.1f}, worst {worst:.0f} ms"
    )


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """Resident memory now, or with VmHWM at its highest. It counts the process's children too."""
    return sum(_own_megabytes(each, field) for each in _family(pid))


def _family(pid: int) -> list[int]:
    family = [pid]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                family.append(int(stat.parent.name))
    return family


def _own_megabytes(pid: int, field: str) -> float:
    lines = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(lines[field].split()[0]) * 1024 / 1e6


def _seconds_in(stat: str) -> float:
    user, system = Path(stat).read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / _TICKS_A_SECOND
