"""A player: their names, and what they have chosen."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Person:
    """A member of a server, under the names that they were last seen with."""

    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a player has chosen for themselves, in every server."""

    language: str | None = None  # None follows their Discord language
    four_colour: bool = False
    order: Literal["high_first", "low_first", "dealt"] = "high_first"
    pings: bool | Literal["dm", "dm_closed"] = True  # by DM in slow games, until Discord refuses one
    spoken_cards: bool = False
    auto_play: bool = True  # an only legal move
    ask_double: bool = True
    ask_single: bool = True
    calls: bool = False  # be told when someone is looking for players
    ask_second_bid: bool = True
    reactions: bool = True
    pool_preset: str | None = None  # what Play now looks for: a preset or "any"; None until they are asked
    strangers: bool = False  # they have agreed to what strangers see
    alias: str | None = None  # the name drawn for them to go by among strangers
    own_name: bool = False  # go by their username instead
