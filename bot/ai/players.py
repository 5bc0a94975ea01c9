"""The one door to every computer player."""

from bot.ai import expert
from bot.ai.cast import PROFILES, Character, Computer, Level
from bot.ai.effort import Effort
from bot.ai.habits import easy, normal
from bot.engine import Call, Card, Match, Move, Phase, View

DEFAULT_EFFORT = Effort(ms=150)
NEW_MATCH = Match()


def choose(
    view: View, level: Computer, *, match: Match = NEW_MATCH, effort: Effort = DEFAULT_EFFORT, seed: int = 0
) -> Move:
    """A level's or a character's move, for the seat on turn. Only the expert spends `effort` or minds the score."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    if len(view.legal) == 1:
        return view.legal[0]
    if isinstance(level, Character):
        if view.phase is not Phase.TRICKS:
            return normal.choose(view, PROFILES[level].style)
        level = PROFILES[level].cards
    if level is Level.EXPERT:
        return expert.choose(view, match, effort, seed)
    if level is Level.EASY:
        return easy.choose(view, seed)
    return normal.choose(view)


def simple_move(view: View) -> Move:
    """A legal move that takes no thought and risks little: a pass, the pair, the cheapest card, the lowest bid."""
    for call in (Call.PASS, Call.PAIR):
        if call in view.legal:
            return call
    cards = [move for move in view.legal if isinstance(move, Card)]
    return min(cards, key=lambda card: card.strength) if cards else view.legal[0]
