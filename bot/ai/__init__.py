"""Computer players and analysis. A player is given one seat's view, never the deal."""

from bot.ai.cast import Level
from bot.ai.effort import Effort
from bot.ai.players import choose, simple_move

__all__ = ["Effort", "Level", "choose", "simple_move"]
