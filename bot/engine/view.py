"""What one seat may know. Messages, pictures and computer players are made from this alone."""

from itertools import dropwhile
from typing import NamedTuple

from bot.engine.cards import Card, Hand, Suit
from bot.engine.deal import Deal, Phase, Reveal, Trick, Turn, VoidReason
from bot.engine.moves import Bid, Call, Move, Trump
from bot.engine.referee import legal_moves
from bot.engine.rules import Rules
from bot.engine.scoring import Result, result_of

_BEFORE_SECOND_DEAL = (Phase.AUCTION, Phase.TRUMP, Phase.DOUBLING)


class SeenTurn(NamedTuple):
    """A move as the viewer saw it: None is somebody else's secret choice of trump."""

    seat: int
    move: Move | None


class View(NamedTuple):
    """A list of what a seat may know, so a field added to `Deal` stays secret until it is added here."""

    seat: int | None  # None for a spectator
    hand: Hand  # the cards it can play, without a face-down one
    dealt: Hand  # its own cards so far, in the order dealt
    legal: tuple[Move, ...]  # empty unless it is to move
    knows_trump: bool  # if so, a `trump` of None means no trump
    trump: Suit | None
    trump_card: Card | None

    rules: Rules
    dealer: int
    phase: Phase
    to_move: int | None
    turns: tuple[Turn | SeenTurn, ...]
    passed: frozenset[int]
    bid: int
    bidder: int | None
    declarer: int | None
    target: int
    seventh_card: bool
    reveal: Reveal | None
    pair: int | None
    stake: int
    single_hand: bool
    trick: Trick
    tricks: tuple[Trick, ...]
    points: tuple[int, int]

    void_reason: VoidReason | None
    result: Result | None
    shown: tuple[Hand, ...]  # all four hands, once the deal is over


def view_of(deal: Deal, seat: int | None) -> View:
    """What this seat may know; with no seat, what a spectator may."""
    knows_trump = _knows_trump(deal, seat)
    count = 4 if deal.phase in _BEFORE_SECOND_DEAL else 8
    return View(
        seat=seat,
        hand=() if seat is None else deal.hands[seat],
        dealt=() if seat is None else deal.dealt[seat][:count],
        legal=legal_moves(deal) if seat == deal.to_move else (),
        knows_trump=knows_trump,
        trump=deal.trump if knows_trump else None,
        trump_card=deal.trump_card if knows_trump else None,
        rules=deal.rules,
        dealer=deal.dealer,
        phase=deal.phase,
        to_move=deal.to_move,
        turns=_turns_seen(deal, seat),
        passed=deal.passed,
        bid=deal.bid,
        bidder=deal.bidder,
        declarer=deal.declarer,
        target=deal.target,
        seventh_card=deal.seventh_card,
        reveal=deal.reveal,
        pair=deal.pair,
        stake=deal.stake,
        single_hand=deal.single_hand,
        trick=deal.trick,
        tricks=deal.tricks,
        points=deal.points,
        void_reason=deal.void_reason,
        result=result_of(deal),
        shown=deal.dealt if deal.over else (),
    )


def second_bids(view: View) -> dict[int, Bid]:
    """The bids made after the auction, by seat, in order."""
    later = dropwhile(lambda turn: isinstance(turn.move, Bid) or turn.move is Call.PASS, view.turns)
    return {seat: move for seat, move in later if isinstance(move, Bid)}


def is_secret(move: Move) -> bool:
    return move is Call.NO_TRUMP or type(move) is Trump


def _turns_seen(deal: Deal, seat: int | None) -> tuple[Turn | SeenTurn, ...]:
    """Every move is public but one, the choice of trump."""
    for place, (by, move) in enumerate(deal.turns):
        if is_secret(move):
            return (*deal.turns[:place], SeenTurn(by, move if by == seat else None), *deal.turns[place + 1 :])
    return deal.turns


def _knows_trump(deal: Deal, seat: int | None) -> bool:
    if deal.declarer is None or deal.phase is Phase.TRUMP:
        return False
    if deal.reveal or deal.single_hand or deal.over:
        return True
    return seat == deal.declarer and not (deal.seventh_card and deal.phase is Phase.DOUBLING)
