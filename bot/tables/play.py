"""The one door for moves, whether a person, a computer or the clock makes them, and the dealing of cards."""

from dataclasses import replace

from bot.engine import Call, Deal, Move, new_deal, new_seed, play, result_of, shuffled
from bot.engine.seats import left_of
from bot.engine.shuffle import salt_of
from bot.i18n import N_, Refusal
from bot.tables import clock, presence
from bot.tables.table import Table
from bot.tables.values import Ending, Moment, Seat, Stage

LONGEST_CUT = 20


class Stale(Refusal):
    """A move meant for a moment that has passed."""

    def __init__(self) -> None:
        super().__init__(N_("The game had already moved on, so that tap changed nothing."))


def by_person(table: Table, now: float, user_id: int, moment: Moment, move: Move, tap: int) -> Table:
    seat = table.own_seat(user_id)
    if table.stage is Stage.PAUSED or table.seats[seat].away:
        table = presence.come_back(table, now, user_id)
    table = table.with_seat(seat, replace(table.seats[seat], missed=0))
    return _move(replace(table, last_tap=tap), now, seat, moment, move)


def by_computer(table: Table, now: float, moment: Moment, moves: dict[int, Move]) -> Table:
    """The moves of the computers on turn: one, or several answers to the same question."""
    if table.moment != moment or any(table.seats[seat].present for seat in moves):
        raise Stale
    for seat, move in moves.items():
        if table.moment == moment:
            table = _move(table, now, seat, moment, move)
    return table


def by_clock(table: Table, now: float, moment: Moment, seat: int, move: Move) -> Table:
    """A computer's move for a person whose time has run out."""
    moved = _move(table, now, seat, moment, move)
    if move in (Call.REVEAL, Call.PAIR):  # the same turn goes on, and its time is still up
        return replace(moved, deadline=table.deadline, reminded=table.reminded)
    return presence.miss_turn(moved, now, seat)


def by_silence(table: Table, now: float, moment: Moment) -> Table:
    """Pass for all who have not answered a double or a single hand. That is no missed turn."""
    if table.moment != moment:
        raise Stale
    return _count_answers(replace(table, answers=(*table.answers, *((s, Call.PASS) for s in table.yet_to_move))), now)


def next_deal(table: Table, now: float) -> Table:
    if table.stage is not Stage.PLAYING or table.deal is None or not table.deal.over:
        raise Stale
    for seat, person in table.joining:
        table = table.with_seat(seat, Seat(person, since_deal=table.deal_number + 1))
    assert table.deal is not None
    return deal_cards(replace(table, joining=(), votes_to_end=()), now, dealer=left_of(table.deal.dealer))


def deal_cards(table: Table, now: float, dealer: int) -> Table:
    """Shuffle with the seed that was committed to, and with what the players have done since."""
    seed, salt = table.next_seed, salt_of(table.last_tap, [word for _seat, word in table.cuts])
    table = replace(table, deal_number=table.deal_number + 1, seed=seed, salt=salt, next_seed=new_seed(), cuts=())
    return _with_deal(table, now, new_deal(table.options.rules, dealer, shuffled(seed, salt)))


def cut(table: Table, _now: float, user_id: int, word: str) -> Table:
    """Mix a player's word into the next shuffle."""
    seat = table.own_seat(user_id)
    if not (word.isascii() and word.isalnum() and len(word) <= LONGEST_CUT):
        raise Refusal(N_("A cut is one word of up to {most} letters (a to z) and digits."), most=LONGEST_CUT)
    return replace(table, cuts=(*(each for each in table.cuts if each[0] != seat), (seat, word)))


def _move(table: Table, now: float, seat: int, moment: Moment, move: Move) -> Table:
    if table.moment != moment or table.stage is not Stage.PLAYING or seat in dict(table.answers):
        raise Stale
    if seat not in table.on_turn:
        raise Refusal(N_("It is not your turn yet."))
    deal = play(table.deal_facing(seat), move)
    if not table.asked:
        return _with_deal(table, now, deal)
    assert isinstance(move, Call)
    return _count_answers(replace(table, answers=(*table.answers, (seat, move))), now)


def _count_answers(table: Table, now: float) -> Table:
    """Play the answers in seat order, once they settle the question."""
    assert table.deal is not None
    deal, answers = table.deal, dict(table.answers)
    for seat in table.asked:
        if seat not in answers:
            return table
        deal = play(deal, answers[seat])
        if answers[seat] is not Call.PASS:
            break
    return _with_deal(table, now, deal)


def _with_deal(table: Table, now: float, deal: Deal) -> Table:
    match = table.match.after(result_of(deal))
    table = replace(table, deal=deal, score=match.score, answers=())
    if match.winners is not None:
        table = replace(table, stage=Stage.ENDED, ending=Ending.WON)
    return clock.restarted(table, now)
