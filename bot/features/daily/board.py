"""A day's board: who has played all four deals, and how they compare with par."""

from bisect import bisect_left
from collections.abc import Iterable, Set
from itertools import groupby
from typing import NamedTuple

from bot.features.daily.daily_deals import NUMBERS
from bot.features.daily.queries import EXPERT, Mark, Try


class Round(NamedTuple):
    """One player's finished tries of a day, in order."""

    tries: tuple[Try, ...] = ()

    @property
    def complete(self) -> bool:
        return len(self.tries) == len(NUMBERS)

    @property
    def marks(self) -> list[Mark]:
        return [each.mark for each in self.tries if each.mark]

    @property
    def total(self) -> Mark:
        return Mark(sum(mark.score for mark in self.marks), sum(mark.points for mark in self.marks))


class Standing(NamedTuple):
    """A complete round and its place, which equal totals share."""

    place: int
    round: Round


class DailyBoard(NamedTuple):
    """A day as one player may look at it."""

    standings: tuple[Standing, ...]
    own: Round
    par: Round
    streak: int = 0  # the player's, in days
    reminded: bool = False  # they get a reminder each day


def board_of(tries: Iterable[Try], user_id: int, left_out: Set[int] = frozenset()) -> DailyBoard:
    """Only complete rounds are ranked, so that stopping after a good deal gains nothing."""
    finished = (each for each in tries if each.mark)
    rounds = {user: Round(tuple(own)) for user, own in groupby(finished, key=lambda each: each.user_id)}
    par = rounds.pop(EXPERT, Round())
    complete = sorted(
        (each for user, each in rounds.items() if each.complete and user not in left_out), key=_best_first
    )
    order = [_best_first(each) for each in complete]
    standings = tuple(Standing(bisect_left(order, _best_first(each)) + 1, each) for each in complete)
    return DailyBoard(standings, rounds.get(user_id, Round()), par)


def _best_first(played: Round) -> tuple[int, int]:
    score, points = played.total
    return -score, -points
