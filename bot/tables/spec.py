"""What a table is opened from. Field names are stored: add fields with defaults, and never rename one."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ai.cast import Level, Lineup
from bot.engine import STANDARD, Rules
from bot.people import Person
from bot.tables.displays import Place

MOST_DEALS = 50
SLOW_CLOCK = 300  # with turns this long, players look away, and a 15-minute token may lapse between two of theirs


@dataclass(frozen=True, slots=True)
class Options:
    """How a table plays. They are fixed once it starts."""

    rules: Rules = STANDARD
    goal: int = 6
    level: Lineup = Level.EXPERT
    rated: bool = True
    clock: int = 90
    pace: float = 1.0
    show_points: bool = True
    deals: int | None = None  # the match is this many scored deals, in place of a goal
    every_card: bool = False
    invited_only: bool = False

    @property
    def is_slow(self) -> bool:
        return self.clock >= SLOW_CLOCK

    @property
    def is_scored_with_sixes(self) -> bool:
        return self.goal == 6 and not self.deals

    @property
    def stops_when_certain(self) -> bool:
        """Stopping would tell the points to players who have chosen to count them."""
        return self.show_points and not self.every_card


class Fixture(NamedTuple):
    """What makes a table one of an event's. It starts with no lobby, keeps its players, and never pauses for them."""

    event: int
    channel_id: int  # where the standings are
    round: int
    number: int
    dealer: int  # of the first deal
    seconds: float  # its time limit
    # Exactly so many deals, void ones included, with no cuts. They are shown only once the event unseals them.
    duplicate: bool = False
    seeds: tuple[str, ...] = ()  # of the deals that it shares with other tables
    dealt_again: bool = False  # its round was begun again, by a restore


class TableSpec(NamedTuple):
    """A table that is still to be opened."""

    place: Place  # where it was opened, which decides the process that runs it
    scope: int  # whose history and leaderboard it counts for: a server's id, or a conversation's
    language: str  # of its public messages, unless its scope has chosen one
    host: int
    people: tuple[Person | None, ...]  # by seat
    options: Options = Options()
    kept: tuple[Person | None, ...] = ()  # by seat: those for whom it is kept a while
    line: tuple[Person, ...] = ()
    fixture: Fixture | None = None
    from_pool: bool = False
    tap: int = 0  # that opened it, which salts the first deal of a table with no lobby
