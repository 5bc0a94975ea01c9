"""The one door for moves, whether a person, a computer or the clock makes them, and the dealing of cards."""

import secrets
from dataclasses import replace

from bot.engine import Call, Card, Deal, Move, new_deal, new_seed, play, shuffled, view_of
from bot.engine.certain import score_is_certain
from bot.engine.seats import SEATS, left_of, with_seat
from bot.engine.shuffle import salt_of
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store.deals import Story
from bot.tables import clock, ending, pace, presence, seating
from bot.tables.automatic import Habits, offers_a_call
from bot.tables.displays import STRANGERS
from bot.tables.table import Table
from bot.tables.values import Ending, Moment, OwnTurn, Seat, Stage

LONGEST_CUT = 20


class Stale(Refusal):
    """A move meant for a moment that has passed."""

    def __init__(self) -> None:
        super().__init__(N_("The game had already moved on, so that tap changed nothing."))


def by_person(
    table: Table, now: float, person: Person, habits: Habits, turn: OwnTurn, move: Move, tap: int, lag: float = 0
) -> Table:
    """A tap on a hand, which may be `lag` seconds behind the table. A card tapped before its turn is chosen for it."""
    table, seat = _mark_present(table, now, person, habits)
    if turn != table.next_turn(seat):
        raise Stale
    if isinstance(move, Card) and _is_early(table, now, seat, lag):
        return _choose_early(table, now, seat, move)
    table = _turn_taken(_count_choice(replace(table, last_tap=tap), now, seat), seat)
    return _move(table, now, seat, table.moment, move)


def hurry(table: Table, _now: float, user_id: int) -> Table:
    """Cut the present pause short, for the only person at the table."""
    waiting = table.stage is Stage.PLAYING and table.own_seat(user_id) not in table.yet_to_move
    return replace(table, hurried=table.moment) if waiting and table.is_solo else table


def by_itself(table: Table, now: float, moment: Moment, seat: int) -> Table:
    """A premove, an only move, or a question that its player always declines."""
    move = table.automatic_move(seat)
    if move is None:
        raise Stale
    if (seat, move) in table.premoves:
        table = _count_choice(table, now, seat)
    if table.is_playing_premove(seat):  # a forced move comes unannounced, so it leaves the buttons as they are
        table = _turn_taken(table, seat)
    return _move(table, now, seat, moment, move)


def by_computer(table: Table, now: float, moment: Moment, moves: dict[int, Move]) -> Table:
    """The moves of the computers on turn: one, or several answers to the same question."""
    if table.moment != moment or any(table.seats[seat].present for seat in moves):
        raise Stale
    for seat, move in moves.items():
        if table.moment == moment:
            table = _move(_turn_taken(_note_stand_in(table, seat), seat), now, seat, moment, move)
    return table


def by_clock(table: Table, now: float, moment: Moment, seat: int, move: Move) -> Table:
    """A computer's move for a person whose time has run out."""
    moved = _move(_turn_taken(_note_stand_in(table, seat), seat), now, seat, moment, move)
    if move in (Call.REVEAL, Call.PAIR):  # the same turn goes on, and its time is still up
        return replace(moved, deadline=table.deadline, reminded=table.reminded)
    return presence.miss_turn(moved, now, seat)


def by_silence(table: Table, now: float, moment: Moment) -> Table:
    """Pass for all who have not answered the question. That is no missed turn."""
    if table.moment != moment:
        raise Stale
    silent = table.yet_to_move
    table = _turn_taken(table, *silent)
    return _settle_question(replace(table, answers=(*table.answers, *((s, Call.PASS) for s in silent))), now, silent)


def go_on(table: Table, now: float, moment: Moment) -> Table:
    """What comes next when nobody is on turn: the rest of a deal whose score is certain, or the next deal."""
    if table.stage is not Stage.PLAYING or table.moment != moment or table.deal is None or table.on_turn:
        raise Stale
    if not table.deal.over:
        return _with_deal(table, now, ending.played_out(table))
    for sitter in table.joining:
        table = table.with_seat(sitter.seat, Seat(sitter.person))
    assert table.deal is not None
    table = deal_cards(replace(table, joining=()), now, dealer=left_of(table.deal.dealer))
    return seating.line_up_those_asking(table) if table.is_last_deal else table


def begin_at_once(table: Table, now: float) -> Table:
    """For a table that has no lobby."""
    dealer = table.fixture.dealer if table.fixture else secrets.choice(SEATS)
    dealt = deal_cards(replace(table, stage=Stage.PLAYING, next_seed=_seed_of(table, 1)), now, dealer)
    return replace(dealt, story=Story(dealt_again=bool(table.fixture and table.fixture.dealt_again)))


def out_of_time(table: Table, now: float) -> Table:
    """Computers finish the deal, or the next is dealt. Each deal is saved by itself, so repeat it until the end."""
    table = replace(table, stage=Stage.PLAYING, overtime=True, answers=())
    assert table.deal is not None
    if not table.deal.over:
        story = table.story if table.story.certain_at else table.story._replace(abandoned_at=table.moment.move)
        return _with_deal(replace(table, story=story), now, ending.played_out(table))
    return ending.end(table, now, Ending.WON) if table.is_decided else go_on(table, now, table.moment)


def deal_cards(table: Table, now: float, dealer: int) -> Table:
    """Shuffle with the seed that was committed to, and with what the players have done since."""
    seed, salt = (
        table.next_seed,
        salt_of(0 if table.is_duplicate else table.last_tap, [word for _seat, word in table.cuts]),
    )
    table = replace(table, deal_number=table.deal_number + 1, seed=seed, salt=salt)
    table = replace(table, next_seed=_seed_of(table, table.deal_number + 1))
    table = replace(table, cuts=(), premoves=(), story=Story())
    return _with_deal(table, now, new_deal(table.options.rules, dealer, shuffled(seed, salt)))


def cut(table: Table, _now: float, user_id: int, word: str) -> Table:
    """Mix a player's word into the next shuffle."""
    seat = table.own_seat(user_id)
    if table.is_duplicate:
        raise Refusal(N_("Every table gets the same cards in this event, so there are no cuts."))
    if table.scope == STRANGERS:
        raise Refusal(N_("Strangers cannot send each other words, so there are no cuts at this table."))
    if not (word.isascii() and word.isalnum() and len(word) <= LONGEST_CUT):
        raise Refusal(N_("A cut is one word of up to {most} letters (a to z) and digits."), most=LONGEST_CUT)
    return replace(table, cuts=(*(each for each in table.cuts if each[0] != seat), (seat, word)))


def _seed_of(table: Table, deal_number: int) -> str:
    shared = table.fixture.seeds if table.fixture else ()
    return shared[deal_number - 1] if deal_number <= len(shared) else new_seed()


def _mark_present(table: Table, now: float, person: Person, habits: Habits) -> tuple[Table, int]:
    """A tap shows that its sender is here, and brings their present settings."""
    seat = table.own_seat(person.id)
    if table.stage is Stage.PAUSED or table.seats[seat].away:
        table = presence.come_back(table, now, person.id)
    return table.with_seat(seat, replace(table.seats[seat], habits=habits, missed=0)), seat


def _is_early(table: Table, now: float, seat: int, lag: float) -> bool:
    """Whether a card is a choice for later. So is one tapped before the offer of a reveal or a pair could be seen."""
    if seat not in table.yet_to_move or table.is_playing_premove(seat):
        return True
    return offers_a_call(table.view(seat)) and 0 <= clock.seconds_used(table, now) < lag


def _choose_early(table: Table, now: float, seat: int, card: Card) -> Table:
    """Choose a card for the seat's next turn, or take that choice back."""
    if table.deal is None or not table.on_turn or card not in table.deal.hands[seat]:
        raise Stale
    if seat in table.on_turn and table.deadline is not None and now > table.deadline:  # or it could be put off for ever
        raise Stale
    chosen = () if (seat, card) in table.premoves else ((seat, card),)
    premoves = (*(each for each in table.premoves if each[0] != seat), *chosen)
    return replace(table, premoves=premoves, chosen_at=with_seat(table.chosen_at, seat, now))


def _turn_taken(table: Table, *seats: int) -> Table:
    """Outdate these seats' buttons."""
    return replace(table, turns_taken=tuple(count + (seat in seats) for seat, count in enumerate(table.turns_taken)))


def _count_choice(table: Table, now: float, seat: int) -> Table:
    """Count a move as the person's own, for the verdict, and note how long it took."""
    if table.end_refused and table.end_refused.asker == seat:  # they have seen it by now
        table = replace(table, end_refused=None)
    sitter = table.seats[seat]
    thinking = sitter.thinking if table.asked else pace.with_time(sitter.thinking, clock.seconds_used(table, now))
    return table.with_seat(seat, replace(sitter, chose=sitter.chose + 1, thinking=thinking))


def _note_stand_in(table: Table, seat: int) -> Table:
    """Record that a computer makes this move in a person's name, for the verdict and the review."""
    if table.players[seat] is None or table.asked:
        return table
    if table.people[seat] and len(table.view(seat).legal) > 1:
        table = table.with_seat(seat, replace(table.seats[seat], stood_in=table.seats[seat].stood_in + 1))
    return replace(table, story=table.story._replace(stood_in=(*table.story.stood_in, table.moment.move)))


def _move(table: Table, now: float, seat: int, moment: Moment, move: Move) -> Table:
    """Play a move, or note an answer to a question that several are asked."""
    if table.moment != moment or table.stage is not Stage.PLAYING or seat in dict(table.answers) or not table.on_turn:
        raise Stale
    if seat not in table.on_turn:
        raise Refusal(N_("It is not your turn yet."))
    deal = play(table.deal_facing(seat), move)
    if table.asked:
        return _settle_question(replace(table, answers=(*table.answers, (seat, move))), now)
    if seat in dict(table.premoves):
        table = replace(table, premoves=tuple(each for each in table.premoves if each[0] != seat))
    trick_taken = isinstance(move, Card) and not deal.trick.cards
    if trick_taken and table.options.stops_when_certain and score_is_certain(view_of(deal, None)):
        table = replace(table, story=table.story._replace(certain_at=len(deal.turns)))
    return _with_deal(table, now, deal)


def _settle_question(table: Table, now: float, silent: tuple[int, ...] = ()) -> Table:
    """Play the answers in seat order, once all are in, so that no question vanishes under somebody's thumb.

    Whoever may reply to a call is asked afresh.
    """
    assert table.deal is not None
    if table.yet_to_move:
        return table
    deal, answers, story = table.deal, dict(table.answers), table.story
    for seat in table.asked:
        sitter = table.seats[seat]
        if table.players[seat] and (seat in silent or not sitter.present or deal.phase in sitter.habits.never):
            story = story._replace(stood_in=(*story.stood_in, len(deal.turns)))  # so that no review blames them
        deal = play(deal, answers[seat])
        if answers[seat] is not Call.PASS:
            break
    return _with_deal(replace(table, story=story), now, deal)


def _with_deal(table: Table, now: float, deal: Deal) -> Table:
    table = table.with_deal(deal)
    if table.is_decided:
        table = replace(table, stage=Stage.ENDED, ending=Ending.WON)
    return clock.restarted(table, now)
