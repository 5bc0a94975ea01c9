"""A component's `custom_id`: `29:route:numbers:action`. It holds all that a tap needs, so it outlives a restart."""

import re
from typing import NamedTuple

from bot.engine import Malformed, Move, parse_move
from bot.i18n import N_, Refusal

_ID = re.compile(r"29:([a-z]+):((?:\d{1,19}(?:\.\d{1,19})*)?):([^:]+)", re.ASCII)


class UnknownButton(Refusal):
    """A tap that no button of ours would send."""

    def __init__(self) -> None:
        super().__init__(N_("That button does not work here. Type `/29 help` to see what does."))


class Tap(NamedTuple):
    """A `custom_id` taken apart. Anyone can send any, so a handler trusts none of it."""

    route: str
    numbers: tuple[int, ...]
    action: str


def custom_id(route: str, action: object, *numbers: int) -> str:
    """Only a move, `join`, `start` and `hand` may have those as their action: other programs look for them."""
    return f"29:{route}:{'.'.join(map(str, numbers))}:{action}"


def parse(text: str) -> Tap:
    match = _ID.fullmatch(text)
    if match is None:
        raise UnknownButton
    numbers = tuple(int(number) for number in match[2].split(".") if number)
    if any(number >= 2**63 for number in numbers):
        raise UnknownButton
    return Tap(match[1], numbers, match[3])


def move_in(action: str) -> Move:
    try:
        return parse_move(action)
    except Malformed:
        raise UnknownButton from None


def number_in(value: str) -> int:
    """A menu's value, as a number that the database can hold."""
    if not (value.isascii() and value.isdecimal() and len(value) <= 18):
        raise UnknownButton
    return int(value)
