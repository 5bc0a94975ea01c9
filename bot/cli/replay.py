"""`twentynine replay`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.stopping import Status, stop
from bot.engine import Malformed, Record, verdict
from bot.engine.shuffle import Shuffle


def replay(
    file: Annotated[Path, typer.Argument(help="Deal records as JSON, or - for standard input.", allow_dash=True)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one verdict a deal, as a line of JSON.")] = False,
    review: Annotated[bool, typer.Option("--review", help="Add a computer's review of each deal.")] = False,
) -> None:
    """Show each deal in FILE trick by trick, judge its moves, and check its shuffle."""
    if as_json and review:
        raise typer.BadParameter("a review is text, so choose --json or --review.")
    name = "standard input" if str(file) == "-" else str(file)
    sound = True
    for line, value in _entries_or_stop(file, name):
        try:
            record, judged = _judge(value)
        except Malformed as malformed:
            typer.echo(f"{name}, line {line}: {malformed}", err=True)
            record, judged = None, {"status": "malformed", "line": line, "reason": str(malformed)}
        sound &= record is not None and judged.get("shuffle", "verified") == "verified"
        if as_json:
            typer.echo(json.dumps(judged))
        elif record:
            _show(line, record, judged, review=review)
    if not sound:
        raise typer.Exit(int(Status.FAILED))


def _entries_or_stop(file: Path, name: str) -> Iterator[tuple[int, object]]:
    from bot.cli.record_file import read_entries

    try:
        if str(file) == "-":
            return read_entries(sys.stdin.buffer)
        with file.open("rb") as opened:
            return read_entries(opened)
    except OSError as error:
        stop(f"Cannot read {name}: {error.strerror}.")
    except Malformed as malformed:
        stop(f"Cannot read {name}: {malformed}.")


def _judge(value: object) -> tuple[Record, dict[str, Any]]:
    """The record, and the engine's verdict with the outcome of the shuffle's check. Raises `Malformed`."""
    if isinstance(value, Malformed):
        raise value
    record = Record.from_json(value)
    judged = verdict(record)
    if isinstance(value, dict) and value.get("shuffle") is not None:
        shuffle = Shuffle.from_json(value["shuffle"])
        if not shuffle.keeps_commitment():
            judged["shuffle"] = "wrong_seed"
        else:
            judged["shuffle"] = "verified" if shuffle.deals(record.hands) else "wrong_cards"
    return record, judged


def _show(line: int, record: Record, judged: dict[str, Any], *, review: bool) -> None:
    from rich.console import Console

    from bot.cli.transcript import print_transcript

    console = Console(highlight=False)
    print_transcript(line, record, judged, console)
    if review and judged["status"] != "illegal":
        from bot.cli.review import print_review

        print_review(record, console)
    console.print()
