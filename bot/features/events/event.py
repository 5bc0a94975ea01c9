"""The state of an event. It never changes: `planning`, `entries` and `rounds` each give a new one.

Field names are stored: add fields with defaults, and never rename one. Entrants are known by their numbers, so that
erasing a person leaves every result standing. No card or seed is here, so a screen may see all of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.features.events.event_tables import TableReport
from bot.people import Person
from bot.tables.displays import Place
from bot.tables.pace import usual_minutes
from bot.tables.spec import Options

FEWEST_PEOPLE, MOST_PEOPLE = 4, 128
MOST_ROUNDS, MOST_DEALS = 9, 12
LONGEST_NAME = 40
MOST_SHORT_NIGHTS = 3  # in a row, with too few players; then a weekly event stops
LONGEST_CLOCK = 60  # seconds; a whole round waits for its slowest table

_SECONDS_TO_ARRIVE = _SECONDS_A_DEAL = 180

Seats = tuple[int | None, ...]  # entrants' numbers; None for a computer


class Format(StrEnum):
    """Who competes: individuals, or partnerships."""

    MIXER = "mixer"
    PAIRS = "pairs"


class EventStage(StrEnum):
    """Where an event is in its life."""

    DRAFT = "draft"
    ENTERING = "entering"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class EntryStatus(StrEnum):
    """Whether an entrant is seated in the next round."""

    IN = "in"
    WITHDRAWN = "withdrawn"  # until they join again
    REMOVED = "removed"  # by an organiser, for good


class Ruling(StrEnum):
    """An organiser's word in place of a table's result."""

    FIRST_SIDE = "first"
    DRAW = "draw"
    SECOND_SIDE = "second"
    VOID = "void"


class CalledOff(StrEnum):
    """Why an event was cancelled, if that was not simply an organiser's word."""

    TOO_FEW = "few"
    SKIPPED = "skipped"  # this week only
    MISSED = "missed"  # the bot was down, or could open no table


class Weekly(NamedTuple):
    """A night's place in its series, by the clocks of the server's zone. Moving the night leaves this as it is."""

    day: int  # the date's ordinal
    hour: int
    minute: int
    short_nights: int = 0  # in a row, with too few players


class Plan(NamedTuple):
    """What the organiser asked for."""

    name: str
    start: str  # as it was typed; a draft may have to wait for a time zone before it is read
    format: Format
    duplicate: bool
    rounds: int
    options: Options  # of every table

    @property
    def deals(self) -> int:
        return self.options.deals or 1

    @property
    def round_seconds(self) -> int:
        """A table's time limit."""
        return _SECONDS_TO_ARRIVE + _SECONDS_A_DEAL * self.deals

    @property
    def minutes(self) -> tuple[int, int]:
        """How long the play usually lasts, and at most."""
        return self.rounds * usual_minutes(self.options, 4), self.rounds * self.round_seconds // 60


class Entrant(NamedTuple):
    """One person's entry. Partners in pairs share a team, and anyone else's is their own number."""

    team: int
    status: EntryStatus = EntryStatus.IN
    joined_in: int = 0  # the round in which they last tapped Join, after which they stay in whatever befell it


class EventTable(NamedTuple):
    """One table of a round."""

    seats: Seats
    thread: int | None = None
    called: bool = False  # its players have been pinged
    report: TableReport | None = None
    ruling: Ruling | None = None

    @property
    def settled(self) -> bool:
        return self.report is not None or self.ruling is not None

    def played_by(self, number: int) -> bool:
        """Whether this entrant was seated here and turned up."""
        return number in self.seats and not (self.report and self.seats.index(number) in self.report.absent)


RoundTables = tuple[EventTable, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """An event. `people` and `invitations` name people, so they are stored apart from the rest."""

    id: int
    place: Place
    language: str
    plan: Plan
    starts_at: float  # 0 while a draft's is still in question
    stage: EventStage = EventStage.DRAFT
    remind_at: float | None = None  # None once the reminder has gone
    entrants: tuple[Entrant, ...] = ()  # by number
    rounds: tuple[RoundTables, ...] = ()
    round_began_at: float = 0
    restored_round: int = 0  # the one that a restore began again
    next_round_at: float | None = None  # set during the break after a round
    ended_at: float | None = None
    announced: tuple[int, ...] | None = None  # the winners, as last told
    weekly: Weekly | None = None
    called_off: CalledOff | None = None
    people: Mapping[int, Person] = field(default_factory=dict)  # by number; an erased entrant is missing
    invitations: frozenset[tuple[int, int]] = frozenset()  # (an entrant's number, the user whom they asked)

    @property
    def over(self) -> bool:
        return self.stage in (EventStage.FINISHED, EventStage.CANCELLED)

    @property
    def repeats(self) -> bool:
        return self.weekly is not None and self.weekly.short_nights < MOST_SHORT_NIGHTS

    @property
    def in_round(self) -> bool:
        return self.stage is EventStage.PLAYING and self.next_round_at is None

    @property
    def takes_newcomers(self) -> bool:
        """A latecomer must have half of the rounds still to play."""
        return self.stage in (EventStage.ENTERING, EventStage.PLAYING) and 2 * len(self.rounds) <= self.plan.rounds

    @property
    def active(self) -> list[int]:
        return [
            number
            for number, each in enumerate(self.entrants)
            if each.status is EntryStatus.IN and number in self.people
        ]

    @property
    def teams(self) -> dict[int, tuple[int, ...]]:
        members: dict[int, tuple[int, ...]] = {}
        for number, each in enumerate(self.entrants):
            members[each.team] = (*members.get(each.team, ()), number)
        return members

    def number_of(self, user_id: int) -> int | None:
        return next((number for number, person in self.people.items() if person.id == user_id), None)

    def partner_of(self, number: int) -> int | None:
        return next((other for other in self.teams[self.entrants[number].team] if other != number), None)

    def with_entrant(self, number: int, entrant: Entrant) -> "Event":
        return replace(self, entrants=(*self.entrants[:number], entrant, *self.entrants[number + 1 :]))

    def with_status(self, number: int, status: EntryStatus) -> "Event":
        return self.with_entrant(number, self.entrants[number]._replace(status=status))

    def with_table(self, round_number: int, number: int, table: EventTable) -> "Event":
        """Rounds and tables count from 1, as players see them."""
        rounds = [list(tables) for tables in self.rounds]
        rounds[round_number - 1][number - 1] = table
        return replace(self, rounds=tuple(map(tuple, rounds)))
