"""How a match ended, as it is handed to whatever counts it."""

from typing import NamedTuple

from bot.people import Person


class Participant(NamedTuple):
    """Someone who was dealt cards in a match, and what it counts as for them."""

    person: Person
    seat: int
    won: bool | None  # None if it does not count
    left: bool = False


class MatchResult(NamedTuple):
    """How a match ended. A seat with no participant was a computer's; an unrated one that changed hands has two."""

    table_id: int
    guild_id: int
    ended_at: float
    rated: bool
    level: str  # of the computers
    goal: int
    winners: int | None  # None if neither side won
    score: tuple[int, int]
    ended_early: bool
    participants: tuple[Participant, ...]
    deals: int | None = None  # in place of the goal

    @property
    def counted(self) -> list[Participant]:
        return [each for each in self.participants if each.won is not None]
