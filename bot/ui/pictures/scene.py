"""What a picture is drawn from, and what comes back."""

from typing import NamedTuple

from bot.engine import Card, View
from bot.tables.values import Reaction


class Nameplate(NamedTuple):
    """Who sits in a seat. The ASCII username is drawn when the fonts cannot write the name."""

    name: str
    username: str = ""
    computer: bool = False
    away: bool = False  # a computer is standing in
    reaction: Reaction | None = None
    face: str | None = None  # which of the cast a computer is


class Scene(NamedTuple):
    """A table as one viewer sees it. A player's own seat is at the bottom."""

    view: View
    names: tuple[Nameplate, ...]
    score: tuple[int, int] | None  # None for a deal that is no part of a match
    flag: str = ""  # the match's length, such as ±6
    show_points: bool = True
    waiting: tuple[int, ...] = ()  # the seats to light up as being waited for
    sixes: bool = False  # the score is kept with the sixes, and not in numbers under the flag
    hand: tuple[Card, ...] = ()  # the viewer's cards in their order, to draw below the table


class Picture(NamedTuple):
    """An image file. Its name is fixed, so that it tells nothing about the deal."""

    filename: str
    data: bytes
