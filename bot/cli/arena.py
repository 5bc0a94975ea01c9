"""`twentynine arena`: a match between two computer players."""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console

    from bot.arena import MatchReport
    from bot.arena.report import Estimate
    from bot.engine import Rules

DEFAULT_WORK = 100
_SIDE = "easy, normal, expert, a character, a contest program's URL, or two partners such as expert+normal."


def arena(
    a: Annotated[str, typer.Argument(help=_SIDE, show_default=False)],
    b: Annotated[str, typer.Argument(help="The other side, written in the same way.", show_default=False)],
    rules: Annotated[
        str | None, typer.Option(help="A preset, or a JSON object of switches. Default: standard; contest with a URL.")
    ] = None,
    pairs: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many deals; each is played twice.")] = 200,
    seed: Annotated[int, typer.Option(help="Names the run of deals.")] = 0,
    work: Annotated[
        int | None,
        typer.Option(min=1, help=f"Deals the expert samples for a move. Default: {DEFAULT_WORK}, unless it is timed."),
    ] = None,
    ms: Annotated[int | None, typer.Option(min=1, help="The expert's time for a move, in milliseconds.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Pairs played at once. Default: one a core; 1 with a URL.")
    ] = None,
    records: Annotated[Path | None, typer.Option(help="Add every deal's record to the end of this file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play A against B, each deal twice with the sides exchanged."""
    from rich.console import Console
    from rich.progress import track

    from bot.ai import Effort
    from bot.arena import Matchup, parse_side, play_pairs, report_on
    from bot.contest.client import NoAnswer
    from bot.engine import Malformed

    on_the_clock = "://" in a + b
    effort = Effort(ms, work or (None if ms or on_the_clock else DEFAULT_WORK))
    played, errors = [], Console(stderr=True)
    with ExitStack() as stack:
        try:
            game = _read_rules(rules or ("contest" if on_the_clock else "standard"))
            matchup = Matchup(parse_side(a, effort), parse_side(b, effort), game, seed)
            matchup.check()
            file = stack.enter_context(records.open("a", encoding="utf-8")) if records else None
        except (Malformed, NoAnswer, OSError) as error:
            typer.echo(f"Cannot play this match: {error}", err=True)
            raise typer.Exit(2) from None
        # A program's clock would count the time that a request waits behind another.
        coming = play_pairs(matchup, range(pairs), min(pairs, jobs or (1 if on_the_clock else os.cpu_count() or 1)))
        try:
            for pair in track(coming, "Playing", pairs, console=errors, transient=True, disable=not errors.is_terminal):
                played.append(pair)
                if file:
                    file.writelines(json.dumps(deal.record.to_json()) + "\n" for deal in pair)
        except KeyboardInterrupt:
            typer.echo(f"Stopped after {len(played)} of {pairs} pairs.", err=True)
    report = report_on(played)
    if as_json:
        match = {"sides": [a, b], "rules": game.to_json(), "seed": seed, "effort": effort._asdict()}
        typer.echo(json.dumps(match | report.model_dump(mode="json")))
    else:
        print_report(a, b, report, Console())
    if len(played) < pairs:
        raise typer.Exit(130)


def print_report(a: str, b: str, report: "MatchReport", console: "Console") -> None:
    from rich.table import Table
    from rich.text import Text

    lines = [
        f"{a} against {b}: {report.pairs} pairs, {report.scored} deals scored, {report.void} void",
        f"Deals won by A: {report.won}, {_with_interval(report.share, '.1%')}",
        f"A's lead in game points a deal: {_with_interval(report.game_points, '+.3f')}",
    ]
    if report.share_without_faults != report.share:
        lines.append(f"Won in the pairs with no fault: {_with_interval(report.share_without_faults, '.1%')}")
    console.print(Text("\n".join(lines)), soft_wrap=True)
    table = Table("", "Declared", "Made", "Illegal", "Failed", "Overran", "Longest deal")
    for name, side in (("A", report.a), ("B", report.b)):
        table.add_row(name, *map(str, (side.declared, side.made, *side.faults.values())), f"{side.longest_ms:.0f} ms")
    console.print(table)


def _with_interval(estimate: "Estimate | None", style: str) -> str:
    if estimate is None:
        return "too few pairs for an estimate"
    return f"{estimate.mean:{style}} (95% interval {estimate.low:{style}} to {estimate.high:{style}})"


def _read_rules(text: str) -> "Rules":
    from bot.engine import Malformed, parse_rules

    try:
        return parse_rules(json.loads(text) if text.lstrip().startswith("{") else text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise Malformed(f"the rules are not valid JSON: {error}") from None
