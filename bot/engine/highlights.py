"""The big moments of a deal. Each is known to everyone, so a pause or a picture for one tells no secret."""

from enum import Enum, auto

from bot.engine.cards import points_in
from bot.engine.moves import Call
from bot.engine.scoring import last_trick_bonus
from bot.engine.seats import side_of
from bot.engine.view import View


class Highlight(Enum):
    """What has just made the table look up."""

    REVEAL = auto()
    PAIR = auto()
    DOUBLE = auto()  # or a redouble, or set
    SINGLE_HAND = auto()
    LAST_TRICK = auto()  # it made the contract, or broke it
    ROUT = auto()


_CALLS = {
    Call.REVEAL: Highlight.REVEAL,
    Call.PAIR: Highlight.PAIR,
    Call.SINGLE: Highlight.SINGLE_HAND,
    **dict.fromkeys((Call.DOUBLE, Call.REDOUBLE, Call.SET), Highlight.DOUBLE),
}


def highlight_of(view: View) -> Highlight | None:
    """The big moment that the latest move has made, if it made one."""
    if view.result:
        return Highlight.ROUT if view.result.rout else Highlight.LAST_TRICK if _hung_on_last_trick(view) else None
    move = view.turns[-1].move if view.turns and view.to_move is not None else None
    return _CALLS.get(move) if isinstance(move, Call) else None


def _hung_on_last_trick(view: View) -> bool:
    """Whether the deal would have gone the other way with the eighth trick."""
    if len(view.tricks) < 8:
        return False
    if view.single_hand:
        return True
    last = view.tricks[-1]
    assert view.declarer is not None
    assert last.winner is not None
    side, worth = side_of(view.declarer), points_in(last.cards) + last_trick_bonus(view.rules)
    before = view.points[side] - (worth if side_of(last.winner) == side else 0)
    return before < view.target <= before + worth
