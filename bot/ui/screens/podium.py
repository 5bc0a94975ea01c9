"""The best three of an event, a day or a season, as a picture."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.people import Person
from bot.ui.pictures import Nameplate, Placing, draw_podium
from bot.ui.screen import Drawing, dotted, lines
from bot.ui.words import names

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Medallist(NamedTuple):
    """A player or a pair. One who has been erased is None."""

    place: int
    people: tuple[Person | None, ...]
    figure: str


def podium(ranked: Sequence[Medallist]) -> Drawing | None:
    best = [each for each in ranked if each.place in MEDALS][: len(MEDALS)]
    everyone = tuple(person for each in best for person in each.people if person)
    plates = dict(zip(everyone, names.nameplates(everyone, [False] * len(everyone)), strict=True))

    def told(each: Medallist, *, markdown: bool) -> str:
        name = names.escaped if markdown else names.plain
        who = " & ".join(name(person, everyone) if person else "?" for person in each.people)
        return dotted([f"{MEDALS[each.place]} {who}", each.figure])

    placings = tuple(
        Placing(place, tuple(plates[person] if person else Nameplate("?") for person in people), figure)
        for place, people, figure in best
    )
    alt, text = (lines(*(told(each, markdown=markdown) for each in best)) for markdown in (False, True))
    return Drawing(draw_podium, (placings,), alt, text=text) if best else None
