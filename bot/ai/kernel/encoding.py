"""The engine's cards and moves as the kernel's numbers."""

from collections.abc import Iterable

from bot.ai.kernel import codes
from bot.ai.kernel.position import Position
from bot.engine import Bid, Call, Card, Deal, Move, Suit, Trump

SUITS = {suit: index for index, suit in enumerate(Suit)}
_CALLS = {
    Call.PASS: codes.PASS,
    Call.SEVENTH_CARD: codes.SEVENTH_CARD,
    Call.NO_TRUMP: codes.NO_TRUMP,
    Call.DOUBLE: codes.RAISE_STAKE,
    Call.REDOUBLE: codes.RAISE_STAKE,
    Call.SET: codes.RAISE_STAKE,
    Call.SINGLE: codes.SINGLE,
    Call.REVEAL: codes.REVEAL,
    Call.PAIR: codes.PAIR,
}


def code_of(move: Move) -> int:
    match move:
        case Card():
            return move.index
        case Bid():
            return codes.BID + move.points
        case Trump():
            return move.card.index if move.card else codes.NAME_SUIT + SUITS[move.suit]
        case _:
            return _CALLS[move]


def word_of(moves: Iterable[Move]) -> int:
    """A set of different cards or moves, a bit each."""
    return sum(1 << code_of(move) for move in moves)


def position_of(deal: Deal) -> Position:
    """A deal with all its cards open, for tests and benchmarks. A player has only a view."""
    position = Position(deal.rules)
    for seat, hand in enumerate(deal.dealt):
        position.give(seat, word_of(hand), word_of(hand[:4]), hand[6].index)
    position.begin(deal.dealer)
    for turn in deal.turns:
        position.play(code_of(turn.move))
    return position
