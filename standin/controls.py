"""What a message offers to tap, read from its components as Discord's JSON has them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from discord import ButtonStyle

from standin.payloads import Json

_CARD = re.compile(r"[JAKQT789][SHDC]")
_OTHER_MOVE = re.compile(r"1[4-9]|2\d|trump \w+|pass|reveal|pair|(re)?double|set|single")
_MOVE_ROUTES = ("29:turn:", "29:dailymove:", "29:learn:", "29:move:")  # the last is an earlier release's
_BID_MENU = "bids"
_BLANK = "–"  # the label in the place of a played card


class Control(NamedTuple):
    """A button that can be tapped, or one option of a select."""

    custom_id: str
    value: str | None = None
    style: int | None = None
    label: str | None = None

    @property
    def action(self) -> str:
        return self.custom_id.rpartition(":")[2]


def flattened(components: list[Json]) -> Iterator[Json]:
    for each in components:
        yield each
        yield from flattened(each.get("components", []))
        if "accessory" in each:
            yield each["accessory"]


def controls_in(components: list[Json]) -> list[Control]:
    return [
        Control(part["custom_id"], option.get("value"), part.get("style"), part.get("label"))
        for part in flattened(components)
        if "custom_id" in part and not part.get("disabled")
        for option in part.get("options", [{}])
    ]


def find(controls: Iterable[Control], action: str, value: str | None = None) -> Control | None:
    """A bid that has no button is found in its menu."""
    wanted = ((action, value), (_BID_MENU, action))
    return next((each for each in controls if (each.action, each.value) in wanted), None)


def moves_among(controls: Iterable[Control]) -> dict[str, Control]:
    """The moves that can be made now, by button or by select."""
    in_game = (each for each in controls if each.custom_id.startswith(_MOVE_ROUTES))
    offered = {each.value if each.action == _BID_MENU and each.value else each.action: each for each in in_game}
    return {
        move: control
        for move, control in offered.items()
        if _OTHER_MOVE.fullmatch(move) or (_CARD.fullmatch(move) and control.style == ButtonStyle.primary.value)
    }


def early_choices(controls: Iterable[Control]) -> list[Control]:
    """The cards that can be tapped out of turn, unless one is chosen already."""
    cards = [each for each in controls if _CARD.fullmatch(each.action.rpartition(" ")[2]) and each.label != _BLANK]
    return [] if any(each.style == ButtonStyle.success.value for each in cards) else cards
