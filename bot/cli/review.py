"""A deal's review, for the terminal."""

from rich.console import Console
from rich.text import Text

from bot.ai.review import Chance, Moment, review
from bot.engine import Record, Trump
from bot.engine.moves import Call

_BAR = 20


def print_review(record: Record, console: Console) -> None:
    """The chance of the contract trick by trick, and the moves that mattered. The record's moves must be legal."""
    chances, moments = review(record)
    if not chances and not moments:
        console.print(Text("  Nothing to review: no card was played."))
        return
    console.print(Text("  The chance of the contract, as the players could judge it", style="bold"))
    for chance in chances:
        console.print(Text(_bar(chance, is_result=chance.moves == len(record.moves))))
    heading = "Moves that mattered" if moments else "No move clearly changed that chance."
    console.print(Text(f"  {heading}", style="bold"))
    for moment in moments:
        console.print(Text(_told(moment)), soft_wrap=True)


def _bar(chance: Chance, *, is_result: bool) -> str:
    label = "Result" if is_result else f"Trick {chance.trick + 1}"
    return f"  {label:9}{'#' * round(_BAR * chance.made):.<{_BAR}} {chance.made:4.0%}"


def _told(moment: Moment) -> str:
    names_trump = isinstance(moment.played, Trump) or moment.played in (Call.SEVENTH_CARD, Call.NO_TRUMP)
    label = "Trump" if names_trump else f"Trick {moment.trick + 1}"
    return (
        f"  {label:9}Seat {moment.seat} chose {moment.played}, and the contract's chance went from "
        f"{moment.before:.0%} to {moment.after:.0%}. Better: {moment.better}."
    )
