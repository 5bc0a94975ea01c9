"""What one viewer may know of a table. Its screens are made from this alone."""

from typing import NamedTuple

from bot.engine import Card, IllegalMove, Move, View, play
from bot.engine.shuffle import commitment_to
from bot.people import Person
from bot.store.deals import Story
from bot.tables import ending, seating, verdict
from bot.tables.displays import STRANGERS
from bot.tables.outcome import Participant
from bot.tables.spec import Options
from bot.tables.table import Table
from bot.tables.values import Ending, EndRefused, Moment, Reaction, Seat, SeatClaim, Sitter, Stage


class TableView(NamedTuple):
    """A list of what may be shown, so a field added to `Table` stays secret until it is added here."""

    seat: int | None  # the viewer's; None for a spectator
    deal: View | None  # as that seat sees it
    seal: str  # the commitment to the next deal's seed
    answer: Move | None  # the viewer's own, to a question that is still open
    premove: Card | None
    premove_refused: IllegalMove | None  # why it cannot be played, now that its turn has come
    is_playing_premove: bool
    turns_taken: int  # the viewer's
    automatic: Move | None  # the viewer's move, which is about to make itself
    claim: SeatClaim | None  # of a viewer who has no seat

    id: int
    options: Options
    event_channel: int | None  # of the event that it is part of
    is_duplicate: bool
    from_pool: bool
    may_cut: bool
    overtime: bool
    stage: Stage
    ending: Ending | None
    host: Person | None
    seats: tuple[Seat, ...]
    people: tuple[Person | None, ...]
    players: tuple[Person | None, ...]  # of this deal, with any who have left during it
    is_solo: bool
    is_untimed: bool
    joining: tuple[Sitter, ...]
    asking: tuple[tuple[Sitter, Person | None], ...]  # each with their partner to be, who is to answer
    line: tuple[Person, ...]
    kept: tuple[Sitter, ...]
    kept_until: float
    host_until: float | None
    yet_to_accept: tuple[Person, ...]  # the terms, which have changed
    invited: tuple[int, ...]
    has_free_seat: bool
    asks_to_end: int | None  # a seat
    end_refused: EndRefused | None
    has_stakes: bool  # leaving would be a loss
    is_free_to_end: bool
    yet_to_agree: tuple[int, ...]  # empty unless somebody asks to end
    score: tuple[int, int]
    deals_scored: int
    story: Story
    winners: int | None  # once it has ended
    verdict: tuple[Participant, ...]  # once it has ended
    moment: Moment
    cuts: tuple[str, ...]
    on_turn: tuple[int, ...]
    deadline: float | None
    closes_at: float | None  # unless somebody comes back
    reactions: tuple[Reaction | None, ...] = (None,) * 4  # by seat
    may_react: bool | None = None  # False once the viewer has; None where they are not offered


def view_of_table(table: Table, user_id: int | None = None) -> TableView:
    """The table as this person may see it; with none, as anyone may."""
    seat = None if user_id is None else table.seat_of(user_id)
    people, deal = table.people, table.deal and table.view(seat)
    return TableView(
        seat=seat,
        deal=deal._replace(shown=()) if deal and table.is_duplicate else deal,
        seal=commitment_to(table.next_seed),
        answer=None if seat is None else dict(table.answers).get(seat),
        premove=None if seat is None else dict(table.premoves).get(seat),
        premove_refused=None if seat is None else _why_not_premove(table, seat),
        is_playing_premove=seat is not None and table.is_playing_premove(seat),
        turns_taken=0 if seat is None else table.turns_taken[seat],
        automatic=None if seat is None else table.automatic_move(seat),
        claim=seating.claim_of(table, user_id) if user_id is not None and seat is None else None,
        id=table.id,
        options=table.options,
        event_channel=table.fixture.channel_id if table.fixture else None,
        is_duplicate=table.is_duplicate,
        from_pool=table.from_pool,
        may_cut=not table.is_duplicate and table.scope != STRANGERS,
        overtime=table.overtime,
        stage=table.stage,
        ending=table.ending,
        host=next((person for person in people if person and person.id == table.host), None),
        seats=table.seats,
        people=people,
        players=table.players,
        is_solo=table.is_solo,
        is_untimed=table.is_untimed,
        joining=table.joining,
        asking=tuple((each, seating.partner_to_be(table, each.seat)) for each in table.asking),
        line=table.line,
        kept=table.kept,
        kept_until=table.kept_until,
        host_until=table.host_until,
        yet_to_accept=tuple(seating.yet_to_accept(table)),
        invited=table.invited,
        asks_to_end=table.seat_of(table.votes_to_end[0]) if table.votes_to_end else None,
        end_refused=table.end_refused,
        has_stakes=verdict.has_stakes(table),
        is_free_to_end=verdict.is_free_to_end(table),
        has_free_seat=bool(seating.free_seats(table)),
        yet_to_agree=tuple(ending.yet_to_agree(table)) if table.votes_to_end else (),
        score=table.score,
        deals_scored=table.deals_scored,
        story=table.story,
        winners=verdict.winners(table),
        verdict=verdict.participants(table) if table.ending else (),
        moment=table.moment,
        cuts=tuple(word for _seat, word in table.cuts),
        on_turn=table.on_turn,
        deadline=None if table.asleep or (table.is_untimed and table.on_turn) else table.deadline,
        closes_at=table.deadline if table.asleep or table.stage is Stage.PAUSED else None,
    )


def _why_not_premove(table: Table, seat: int) -> IllegalMove | None:
    card = dict(table.premoves).get(seat)
    try:
        if card and seat in table.yet_to_move:
            play(table.deal_facing(seat), card)
    except IllegalMove as refusal:
        return refusal.with_traceback(None)
    return None
