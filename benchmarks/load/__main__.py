"""`python -m benchmarks.load [PART]`. With no part, all of them. It needs Linux."""

import asyncio
import resource
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.load import moving, restart, soak
from standin.postgresql import Cluster
from standin.process import THIS_CHECKOUT

Checkout = Annotated[Path, typer.Option(exists=True, file_okay=False, help="The copy of the bot to measure.")]
Scatter = Annotated[int, typer.Option(help="The most moves made at a table beforehand.")]

app = typer.Typer()


@app.callback(invoke_without_command=True)
def everything(context: typer.Context) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # each request in flight has a socket
    if context.invoked_subcommand is None:
        play(tables=100)
        play()
        play(tables=500)
        play(postgresql=1, floor=False)
        play(postgresql=2, floor=False)
        restore()
        memory()


@app.command()
def play(
    tables: int = 200,
    people: int = 4,
    every: float = 3,
    seconds: float = 20,
    scatter: Scatter = 8,
    tokens: bool = True,
    floor: bool = True,
    postgresql: Annotated[int, typer.Option(help="So many processes share a new cluster. With 0, SQLite.")] = 0,
    checkout: Checkout = THIS_CHECKOUT,
) -> None:
    """Tables that each move every so many seconds, and then the floor. Experts take the seats that people do not."""
    print(f"{tables} tables of {people} people, a move every {every} s{'' if tokens else ', just after a restart'}")
    load = moving.Load(tables, people, every, seconds, scatter, tokens)
    if not postgresql:
        return asyncio.run(moving.measure(checkout, load, floor))
    print(f"  Processes sharing PostgreSQL: {postgresql}")
    with Cluster() as cluster:
        return asyncio.run(moving.measure(checkout, load, floor, postgresql, DATABASE_URL=cluster.new_database()))


@app.command()
def restore(tables: int = 1000, scatter: Scatter = 8, checkout: Checkout = THIS_CHECKOUT) -> None:
    """Start a process on a database of open tables."""
    print(f"A start with {tables} open tables of 4 people")
    asyncio.run(restart.measure(checkout, tables, scatter))


@app.command()
def memory(deals: int = 10_000, checkout: Checkout = THIS_CHECKOUT) -> None:
    """Memory over many finished deals."""
    print(f"Memory over {deals} finished deals")
    asyncio.run(soak.measure(checkout, deals))


if __name__ == "__main__":
    app()
