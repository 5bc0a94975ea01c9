"""`python -m benchmarks.load [PART]`. With no part, all of them. Each runs in a fresh process."""

import asyncio
import multiprocessing
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import typer

from benchmarks.load import bare, moving, restart, soak
from benchmarks.load.seeding import seed
from benchmarks.load.stage import run

app = typer.Typer()


@app.callback(invoke_without_command=True)
def everything(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        baseline()
        play()
        play(people=2)
        play(tokens=False)
        play(tables=2000)
        restore()
        memory()


@app.command()
def play(tables: int = 200, people: int = 4, every: float = 3, seconds: float = 30, tokens: bool = True) -> None:
    """Tables that each move every so many seconds. Experts take the seats that people do not."""
    print(f"{tables} tables of {people} people, a move every {every} s{'' if tokens else ', just after a restart'}")
    with _database() as path:
        _fresh(moving.measure, path, asyncio.run(seed(path, tables, people)), every * 4 / people, seconds, tokens)


@app.command()
def baseline(tables: int = 200, every: float = 3, seconds: float = 30) -> None:
    """A bare discord.py button handler."""
    print(f"Baseline: {tables} bare discord.py buttons, each tapped every {every} s")
    _fresh(bare.measure, tables, every, seconds)


@app.command()
def restore(tables: int = 1000) -> None:
    """Start a process on a database of open tables."""
    print(f"A start with {tables} open tables of 4 people")
    with _database() as path:
        _fresh(restart.measure, path, asyncio.run(seed(path, tables, 4)), time.time())


@app.command()
def memory(deals: int = 10_000) -> None:
    """Memory over many finished deals."""
    print(f"Memory over {deals} finished deals")
    with _database() as path:
        _fresh(soak.measure, path, deals)


@contextmanager
def _database() -> Iterator[Path]:
    """In the working folder, since the system's temporary one may be in memory, where a sync costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".load-", dir=Path.cwd()) as folder:
        yield Path(folder, "load.db")


def _fresh(measure: Callable[..., Coroutine], *args: object) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(run, measure, *args).result()


if __name__ == "__main__":
    app()
