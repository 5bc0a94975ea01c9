"""The parts of a table's state that are no secret, and so are in its views too."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.people import Person
from bot.tables.automatic import Habits


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's seat, or with no person a computer's."""

    person: Person | None = None
    missed: int = 0  # turns in a row that the clock has run out on
    away: bool = False  # a computer is standing in
    accepted: bool = True  # the lobby's present terms
    chose: int = 0  # moves that the person chose
    stood_in: int = 0  # and that a computer chose for them
    thinking: tuple[float, ...] = ()  # the seconds that their latest choices took, as everyone saw
    habits: Habits = Habits()

    @property
    def present(self) -> bool:
        return self.person is not None and not self.away

    @property
    def has_dropped_out(self) -> bool:
        """Away, or mostly played for. At the end of a match that counts as having left it."""
        return self.away or self.stood_in > self.chose


class Sitter(NamedTuple):
    """A person and the seat that they left, or are waiting for."""

    seat: int
    person: Person
    left_in: int = 0  # the deal
    removed: bool = False  # by a moderator


class SeatClaim(StrEnum):
    """Where someone stands who wants a seat, or has lost one."""

    ASKING = "asking"
    JOINING = "joining"
    IN_LINE = "in_line"
    REFUSED = "refused"
    REMOVED = "removed"


class EndRefused(NamedTuple):
    """The seat that asked to end the table, and the one that said no."""

    asker: int
    by: int


class Reaction(StrEnum):
    """What a seat may say once a deal is over."""

    WELL_PLAYED = "well played"
    OH_NO = "oh no"
    WOW = "wow"
    THANKS = "thanks"


class Stage(StrEnum):
    """Where a table is in its life."""

    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    ENDED = "ended"


class Ending(StrEnum):
    """Why a table ended."""

    WON = "won"
    AGREED = "agreed"
    MODERATOR = "moderator"
    DESERTED = "deserted"
    FORGOTTEN = "forgotten"
    CHANNEL_GONE = "channel_gone"


class Sleep(StrEnum):
    """Why a table waits for a tap."""

    SEEN = "seen"  # its clock ran out when no token was left, but the turn had been shown
    UNSEEN = "unseen"  # likewise, and it had not
    IDLE = "idle"  # it has no clock, and its player has stepped away


class Moment(NamedTuple):
    """A point in a match. Whatever is planned for one is dropped if it has passed."""

    deal: int
    move: int


class OwnTurn(NamedTuple):
    """One seat's next turn. A button carries one, so that a stale or repeated tap is harmless."""

    deal: int
    number: int
