"""The state of a table. It never changes: `lobby`, `play`, `presence` and `ending` each give a new one."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import GetPydanticSchema, PlainSerializer, PlainValidator

from bot.engine import Call, Card, Deal, Match, Move, View, new_seed, parse_card, parse_move, play, result_of, view_of
from bot.engine.match import ONE_DEAL
from bot.engine.referee import being_asked
from bot.engine.seats import with_seat
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store.deals import Story
from bot.tables.automatic import automatic_move, forced_move
from bot.tables.spec import Fixture, Options, TableSpec
from bot.tables.values import Ending, EndRefused, Moment, OwnTurn, Seat, Sitter, Sleep, Stage

KEPT_SECONDS = 120  # a rematch keeps its seats
HOST_SECONDS = 120  # guests wait for a quiet host

_NOT_STORED = GetPydanticSchema(lambda _source, schema_for: schema_for(Any))
_StoredCard = Annotated[Card, PlainValidator(parse_card), PlainSerializer(str)]
_StoredMove = Annotated[Move, PlainValidator(parse_move), PlainSerializer(str)]


@dataclass(frozen=True, slots=True)
class Table:
    """A table. Its field names are its stored form: add fields with defaults, and never rename one."""

    id: int
    scope: int
    language: str
    host: int
    next_seed: str  # secret until its deal is over; its commitment is public
    options: Options = field(default_factory=Options)
    fixture: Fixture | None = None
    from_pool: bool = False  # its people did not choose each other
    overtime: bool = False  # its time limit has passed
    out_of_sight: bool = False  # its only display is deleted or shut, so its players may not know where to find it
    stage: Stage = Stage.LOBBY
    ending: Ending | None = None
    seats: tuple[Seat, ...] = (Seat(),) * 4
    asking: tuple[Sitter, ...] = ()  # newcomers who have yet to be accepted
    joining: tuple[Sitter, ...] = ()
    line: tuple[Person, ...] = ()  # waiting for the rematch
    kept: tuple[Sitter, ...] = ()
    kept_until: float = 0
    host_until: float | None = None  # when a guest may take the lobby over
    terms_at: float = 0  # when the host last changed the options
    invited: tuple[int, ...] = ()
    turned_away: tuple[int, ...] = ()
    walked_out: tuple[Sitter, ...] = ()
    votes_to_end: tuple[int, ...] = ()  # the first is the asker's
    end_refused: EndRefused | None = None  # told until the asker's next move

    score: tuple[int, int] = (0, 0)
    deals_scored: int = 0
    deal_number: int = 0
    story: Story = Story()
    deal: Annotated[Deal | None, _NOT_STORED] = None  # rebuilt from the move log
    seed: str = ""
    salt: str = ""
    last_tap: int = 0  # the next deal's salt, unless somebody cuts
    cuts: tuple[tuple[int, str], ...] = ()  # (seat, word)

    answers: tuple[tuple[int, _StoredMove], ...] = ()  # (seat, answer) of those `asked`, secret until all are in
    premoves: tuple[tuple[int, _StoredCard], ...] = ()  # (seat, card), each its seat's secret
    chosen_at: tuple[float, ...] = (0, 0, 0, 0)  # when each seat last chose one
    turns_taken: tuple[int, ...] = (0, 0, 0, 0)  # by seat, without forced moves; secret, as it counts the answers
    hurried: Moment | None = None  # the pause that its only person has cut short
    deadline: float | None = None
    reminded: bool = False
    asleep: Sleep | None = None  # until the next tap; the deadline is then when it closes

    @classmethod
    def of(cls, spec: TableSpec, now: float) -> "Table":
        """A new lobby. It gets its id when it is stored."""
        seats = tuple(map(Seat, spec.people))
        kept = tuple(Sitter(seat, person) for seat, person in enumerate(spec.kept) if person)
        invited = tuple(each.id for each in (*spec.kept, *spec.line) if each and spec.options.invited_only)
        table = cls(0, spec.scope, spec.language, spec.host, new_seed(), spec.options, seats=seats)
        return replace(
            table,
            kept=kept,
            kept_until=now + KEPT_SECONDS,
            line=spec.line,
            invited=invited,
            last_tap=spec.tap,
            fixture=spec.fixture,
            from_pool=spec.from_pool,
        )

    @property
    def match(self) -> Match:
        """As computers weigh it. In a fixed number of deals they play for points, as at the start of a long match."""
        return Match() if self.options.deals else Match(self.options.goal, self.score)

    @property
    def leaders(self) -> int | None:
        """The side that is ahead; None in a tie."""
        return None if self.score[0] == self.score[1] else int(self.score[1] > self.score[0])

    @property
    def winners(self) -> int | None:
        if self.options.deals:
            return self.leaders if self.deals_scored >= self.options.deals else None
        return self.match.winners

    @property
    def is_duplicate(self) -> bool:
        return self.fixture is not None and self.fixture.duplicate

    @property
    def is_decided(self) -> bool:
        """Won, or drawn where there is no extra deal for a tie."""
        may_draw = self.is_duplicate or self.overtime
        return self.winners is not None or (may_draw and self.deals_scored >= (self.options.deals or 1))

    @property
    def is_last_deal(self) -> bool:
        """Whether the deal in play ends the match, unless it is thrown in or leaves a tie."""
        deals = self.options.deals or (1 if self.options.goal == ONE_DEAL else None)
        return deals is not None and self.deal is not None and not self.deal.over and self.deals_scored + 1 >= deals

    @property
    def moment(self) -> Moment:
        return Moment(self.deal_number, len(self.deal.turns) if self.deal else 0)

    @property
    def people(self) -> tuple[Person | None, ...]:
        """Who sits in each seat now; None for a computer."""
        return tuple([seat.person for seat in self.seats])

    @property
    def players(self) -> tuple[Person | None, ...]:
        """Whose deal this is. One who leaves keeps the seat's name until it ends."""
        if not self.walked_out:
            return self.people
        leavers = {each.seat: each.person for each in self.walked_out if each.left_in == self.deal_number}
        return tuple(seat.person or leavers.get(number) for number, seat in enumerate(self.seats))

    @property
    def everyone_dealt(self) -> list[Person]:
        """Those seated and those who have left."""
        return [*filter(None, self.people), *(each.person for each in self.walked_out)]

    @property
    def secret_seeds(self) -> tuple[str, str]:
        return self.seed, self.next_seed

    @property
    def is_solo(self) -> bool:
        """Whether one person plays with three computers."""
        return self.people.count(None) == 3

    @property
    def is_untimed(self) -> bool:
        """Whether it is a match that keeps nobody waiting, and so has no clock."""
        return self.is_solo and self.fixture is None and self.stage is not Stage.LOBBY

    @property
    def is_slow(self) -> bool:
        """Whether its players are not expected to be watching."""
        return self.options.is_slow or self.out_of_sight

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that are being asked, all at once, about a double, a second bid or a single hand."""
        return being_asked(self.deal) if self.deal else ()

    @property
    def on_turn(self) -> tuple[int, ...]:
        """The seats that the table is waiting for, as far as anyone may know."""
        if self.stage is not Stage.PLAYING or self.deal is None or self.deal.to_move is None:
            return ()
        return () if self.story.certain_at else self.asked or (self.deal.to_move,)

    @property
    def yet_to_move(self) -> tuple[int, ...]:
        """Those on turn, without any who have answered. It is secret."""
        answered = dict(self.answers)
        return tuple(seat for seat in self.on_turn if seat not in answered) if answered else self.on_turn

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user_id:
                return number
        return None

    def own_seat(self, user_id: int) -> int:
        """The person's seat, or a refusal if they have none."""
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(N_("You are not playing at this table, but you are welcome to watch."))
        return seat

    def require_lobby(self) -> None:
        if self.stage is not Stage.LOBBY:
            raise Refusal(N_("This game has already started, and it keeps its rules."))

    def require_casual(self) -> None:
        """Refuse at an event's table."""
        if self.fixture:
            raise Refusal(N_("An event's table keeps its players, and plays all its deals."))

    def is_computers_own(self, seat: int) -> bool:
        """Whether the seat has never been a person's in this match. In any other, a computer only stands in."""
        return self.seats[seat].person is None and all(leaver.seat != seat for leaver in self.walked_out)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return self if seat == self.seats[number] else replace(self, seats=with_seat(self.seats, number, seat))

    def awaiting_host(self, now: float) -> "Table":
        """The guests' wait begins with the first of them, and no later one renews it."""
        return replace(self, host_until=None if self.is_solo else self.host_until or now + HOST_SECONDS)

    def with_deal(self, deal: Deal) -> "Table":
        """With the score that it brings, if it is over."""
        result = result_of(deal)
        counts = deal.over if self.is_duplicate else result is not None
        score, scored = Match(score=self.score).after(result).score, self.deals_scored + counts
        return replace(self, deal=deal, score=score, deals_scored=scored, answers=())

    def automatic_move(self, seat: int) -> Move | None:
        """The move that is about to make itself for a person on turn."""
        if not self.seats[seat].present or seat not in self.yet_to_move:
            return None
        return automatic_move(self.view(seat), self.seats[seat].habits, dict(self.premoves).get(seat))

    def is_playing_premove(self, seat: int) -> bool:
        """Whether the seat's turn has come, and the card that it chose early is about to be played."""
        return self.automatic_move(seat) is not None and forced_move(self.view(seat), self.seats[seat].habits) is None

    def next_turn(self, seat: int) -> OwnTurn:
        return OwnTurn(self.deal_number, self.turns_taken[seat])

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
            return view._replace(legal=()) if view.legal else view
        return view if view.legal else view._replace(legal=view_of(self.deal_facing(seat), seat).legal)
