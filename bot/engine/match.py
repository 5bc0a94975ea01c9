"""A match: deals until one side has won."""

from typing import NamedTuple

from bot.engine.scoring import Result

ONE_DEAL = 1
GOALS = (6, 3, ONE_DEAL)


class Match(NamedTuple):
    """The game points so far. A goal of 1 is a match of one scored deal, since any score then reaches it."""

    goal: int = 6
    score: tuple[int, int] = (0, 0)

    def after(self, result: Result | None) -> "Match":
        if result is None:
            return self
        return Match(self.goal, (self.score[0] + result.score[0], self.score[1] + result.score[1]))

    @property
    def winners(self) -> int | None:
        """The side that has reached the goal, or whose opponents have fallen to minus the goal."""
        return next((s for s in (0, 1) if self.score[s] >= self.goal or self.score[1 - s] <= -self.goal), None)
