"""A deal's review, for the terminal."""

from rich.console import Console
from rich.text import Text

from bot.ai.mistakes import Mistake, study
from bot.ai.review import Chance
from bot.engine import Match, Phase, Record

_BAR = 20


def print_review(record: Record, console: Console) -> None:
    """The chance of the contract trick by trick, and the moves that mattered. The record's moves must be legal."""
    chances, mistakes = study(record, Match())  # a record does not say what the score was
    if chances:
        console.print(Text("  The chance of the contract, as the players could judge it", style="bold"))
    for chance in chances:
        console.print(Text(_bar(chance, is_result=chance.moves == len(record.moves))))
    console.print(Text("  Moves that mattered" if mistakes else "  No move was clearly a mistake.", style="bold"))
    for mistake in sorted(mistakes, key=lambda each: each.number):
        console.print(Text(_told(mistake)), soft_wrap=True)


def _bar(chance: Chance, *, is_result: bool) -> str:
    label = "Result" if is_result else f"Trick {chance.trick + 1}"
    return f"  {label:9}{'#' * round(_BAR * chance.made):.<{_BAR}} {chance.made:4.0%}"


def _told(mistake: Mistake) -> str:
    label = (
        f"Trick {mistake.trick + 1}" if mistake.phase is Phase.TRICKS else mistake.phase.replace("_", " ").capitalize()
    )
    measure, form = ("mean game points", "+.1f") if mistake.in_points else ("chance of the deal", ".0%")
    return (
        f"  {label:8} Seat {mistake.seat} chose {mistake.played}, and its side's {measure} went from "
        f"{mistake.with_better:{form}} to {mistake.with_played:{form}}. Better: {mistake.better}."
    )
