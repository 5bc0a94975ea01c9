"""The contest's clock, and how our levels spend it."""

from bot.ai import Effort, Level, choose
from bot.ai.cast import Computer, card_play_of
from bot.engine import Match, Move, Phase, View
from bot.engine.match import ONE_DEAL

CLOCK_MS = 1500  # for each player, for a whole deal
_RESERVE_MS = 200  # never spent on thought: it pays for the network and for a busy machine
_LEAST_MS = 5  # too little for a search
_CALL_SHARE, _TRICK_SHARES = 40, (16, 7, 4, 3, 3, 3, 3, 3)  # a move takes one part in so many of the spare time


def choose_in_time(view: View, level: Computer, remaining_ms: float, limit: Effort, seed: int = 0) -> Move:
    """This level's move, within its share of the time left and within `limit`."""
    share = share_of(remaining_ms, view)
    if share < _LEAST_MS and card_play_of(level) is Level.EXPERT:
        level = Level.NORMAL
    effort = limit._replace(ms=min(share, limit.ms or share))
    return choose(view, level, match=Match(ONE_DEAL), effort=effort, seed=seed)


def share_of(remaining_ms: float, view: View) -> float:
    """The time for this move. Most is kept for the middle tricks, where search adds most to the policy."""
    spare = min(remaining_ms, CLOCK_MS) - _RESERVE_MS
    return spare / (_TRICK_SHARES[len(view.tricks)] if view.phase is Phase.TRICKS else _CALL_SHARE)
