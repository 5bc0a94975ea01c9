"""What a table is opened from. Field names are stored: add fields with defaults, and never rename one."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ai import Level
from bot.engine import STANDARD, Rules
from bot.store.people import Person

MOST_DEALS = 50


class Place(NamedTuple):
    """Where a table is shown: a channel or a thread, and the server that it is in."""

    channel_id: int
    guild_id: int


@dataclass(frozen=True, slots=True)
class Options:
    """How a table plays. They are fixed once it starts."""

    rules: Rules = STANDARD
    goal: int = 6
    level: Level = Level.EXPERT
    rated: bool = True
    clock: int = 90
    pace: float = 1.0
    show_points: bool = True
    deals: int | None = None  # the match is this many scored deals, in place of a goal
    every_card: bool = False
    invited_only: bool = False

    @property
    def stops_when_certain(self) -> bool:
        """Stopping would tell the points to players who have chosen to count them."""
        return self.show_points and not self.every_card


class TableSpec(NamedTuple):
    """A table that is still to be opened."""

    place: Place
    scope: int  # whose history and leaderboard it counts for: a server's id
    language: str  # of its public messages, unless its scope has chosen one
    host: int
    people: tuple[Person | None, ...]  # by seat
    options: Options = Options()
    kept: tuple[Person | None, ...] = ()  # by seat: those for whom it is kept a while
    line: tuple[Person, ...] = ()
