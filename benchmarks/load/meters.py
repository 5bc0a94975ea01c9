"""Gauges for the event loop, the processor and memory. They read Linux's /proc."""

import asyncio
import gc
import logging
import os
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

_TICK = 0.01


class Watch:
    """From its making until `stop`: how late the loop wakes a sleeper, and who used the processor."""

    def __init__(self) -> None:
        self._longest_stall = 0.0
        self._began = time.perf_counter(), time.process_time(), time.thread_time(), _machine_seconds()
        self._full_collections = full_collections()
        self._ticker = asyncio.create_task(self._tick())

    def stop(self) -> None:
        self._ticker.cancel()
        ended = time.perf_counter(), time.process_time(), time.thread_time(), _machine_seconds()
        self.seconds, self.cpu, loop, machine = (end - start for start, end in zip(self._began, ended, strict=True))
        self.stall = (
            f"longest stall {1000 * self._longest_stall:.0f} ms, "
            f"{full_collections() - self._full_collections} full garbage collections"
        )
        self.cores = (
            f"{self.cpu / self.seconds:.2f} cores ({loop / self.seconds:.2f} on the loop), "
            f"other programs {max(0, machine - self.cpu) / self.seconds:.2f}"
        )

    async def _tick(self) -> None:
        while True:
            due = time.perf_counter() + _TICK
            await asyncio.sleep(_TICK)
            self._longest_stall = max(self._longest_stall, time.perf_counter() - due)


class Complaints(logging.Handler):
    """Counts warnings and errors, and prints the first of each kind."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.counts: Counter[object] = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        if not self.counts[record.msg]:
            print(f"  {record.levelname}: {self.format(record)}")
        self.counts[record.msg] += 1


def spread(waits: Sequence[float]) -> str:
    ordered = sorted(waits)
    median, p99, worst = (1000 * ordered[int(share * (len(ordered) - 1))] for share in (0.5, 0.99, 1))
    in_time = sum(wait <= 0.1 for wait in waits) / len(waits)
    return f"{len(waits)} taps, {in_time:.2%} in 100 ms; median {median:.1f}, p99 {p99:.1f}, worst {worst:.0f} ms"


def megabytes(field: str = "VmRSS") -> float:
    """Resident memory now, or with VmHWM at its highest."""
    lines = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(lines[field].split()[0]) * 1024 / 1e6


def full_collections() -> int:
    return gc.get_stats()[2]["collections"]


def _machine_seconds() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")
