"""The state of a table. It never changes: `lobby`, `play`, `presence` and `ending` each give a new one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from pydantic import GetPydanticSchema

from bot.ai import Level
from bot.engine import STANDARD, Call, Deal, Match, Rules, View, play, view_of
from bot.engine.referee import being_asked
from bot.engine.seats import with_seat
from bot.i18n import N_, Refusal
from bot.store.people import Person

_NOT_STORED = GetPydanticSchema(lambda _source, schema_for: schema_for(Any))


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


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's place, or with no person a computer's."""

    person: Person | None = None
    missed: int = 0  # turns in a row that the clock has run out on
    away: bool = False  # a computer is standing in
    since_deal: int = 1

    @property
    def present(self) -> bool:
        return self.person is not None and not self.away


class Place(NamedTuple):
    """A person and the seat they left, or are waiting for."""

    seat: int
    person: Person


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


class Moment(NamedTuple):
    """A point in a match. A button carries one, so that a stale or repeated tap is harmless."""

    deal: int
    move: int


@dataclass(frozen=True, slots=True)
class Table:
    """A table. Its field names are its stored form: add fields with defaults, and never rename one."""

    id: int
    guild_id: int
    channel_id: int
    language: str  # the server's Discord language when the table opened
    host: int
    next_seed: str  # secret until its deal is over; its commitment is public
    options: Options = Options()
    stage: Stage = Stage.LOBBY
    ending: Ending | None = None
    seats: tuple[Seat, ...] = (Seat(),) * 4
    joining: tuple[Place, ...] = ()
    walked_out: tuple[Place, ...] = ()
    votes_to_end: tuple[int, ...] = ()

    score: tuple[int, int] = (0, 0)
    deal_number: int = 0
    deal: Annotated[Deal | None, _NOT_STORED] = None  # rebuilt from the move log
    seed: str = ""
    salt: str = ""
    last_tap: int = 0  # the next deal's salt, unless somebody cuts
    cuts: tuple[tuple[int, str], ...] = ()  # (seat, word)

    answers: tuple[tuple[int, Call], ...] = ()  # (seat, answer) to a double or single hand, secret until all are in
    deadline: float | None = None
    reminded: bool = False

    @property
    def match(self) -> Match:
        return Match(self.options.goal, self.score)

    @property
    def moment(self) -> Moment:
        return Moment(self.deal_number, len(self.deal.turns) if self.deal else 0)

    @property
    def people(self) -> tuple[Person | None, ...]:
        return tuple(seat.person for seat in self.seats)

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that are being asked, all at once, about a double or a single hand."""
        return being_asked(self.deal) if self.deal else ()

    @property
    def on_turn(self) -> tuple[int, ...]:
        """The seats that the table is waiting for, as far as anyone may know."""
        if self.stage is not Stage.PLAYING or self.deal is None or self.deal.to_move is None:
            return ()
        return self.asked or (self.deal.to_move,)

    @property
    def yet_to_move(self) -> tuple[int, ...]:
        answered = dict(self.answers)
        return tuple(seat for seat in self.on_turn if seat not in answered)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.person and seat.person.id == user_id), None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(N_("You are not playing at this table, but you are welcome to watch."))
        return seat

    def is_computers_own(self, seat: int) -> bool:
        """Whether the seat has never been a person's in this match. In any other, a computer only stands in."""
        return self.seats[seat].person is None and all(place.seat != seat for place in self.walked_out)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=with_seat(self.seats, number, seat))

    def deal_facing(self, seat: int) -> Deal:
        """The deal as this seat must answer it: one asked out of order answers as if those before had passed."""
        assert self.deal is not None
        deal = self.deal
        while seat in self.asked and deal.to_move != seat:
            deal = play(deal, Call.PASS)
        return deal

    def view(self, seat: int | None) -> View:
        """What a seat or a spectator may know, with the moves that the table would take from it now."""
        assert self.deal is not None
        view = view_of(self.deal, seat)
        if seat is None or seat not in self.yet_to_move:
            return view._replace(legal=())
        return view if view.legal else view._replace(legal=view_of(self.deal_facing(seat), seat).legal)
