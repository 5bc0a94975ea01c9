"""A finished deal, studied: how the contract's chances moved, and the moves that mattered."""

from typing import NamedTuple

from bot.engine import Move


class Chance(NamedTuple):
    """The chance that the declarers make the contract, once the first `moves` moves of the record are made."""

    moves: int
    trick: int  # from 0
    made: float


class Moment(NamedTuple):
    """A move that cost its side, judged on what its player knew. Both chances are of the contract being made."""

    index: int  # of the move in the record
    trick: int  # from 0
    seat: int
    played: Move
    better: Move
    before: float  # with the better move
    after: float  # with the move that was played


class Review(NamedTuple):
    """Both are in the order of play, and empty for a deal that never reached its first lead."""

    chances: tuple[Chance, ...]
    moments: tuple[Moment, ...]
