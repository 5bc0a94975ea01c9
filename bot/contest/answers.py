"""Moves as the protocol's answers, and back."""

from bot.contest.protocol import Answer
from bot.engine import Bid, Call, Card, Move, Phase, Trump


def answer_for(move: Move) -> Answer:
    if isinstance(move, Card):
        return Answer(card=move)
    if isinstance(move, Trump):
        return Answer(suit=move.suit)
    if move is Call.REVEAL:
        return Answer(reveal_trump=True)
    return Answer(bid=move.points if isinstance(move, Bid) else 0)


def moves_in(answer: Answer, phase: Phase) -> list[Move]:
    """The moves that an answer makes, in order; none if it does not answer the question."""
    if phase is Phase.AUCTION:
        return [] if answer.bid is None else [bid_move(answer.bid)]
    if phase is Phase.TRUMP:
        return [Trump(answer.suit)] if answer.suit else []
    reveal: list[Move] = [Call.REVEAL] if answer.reveal_trump else []
    return [*reveal, answer.card] if answer.card else reveal


def bid_move(points: int) -> Move:
    return Bid(points) if points else Call.PASS
