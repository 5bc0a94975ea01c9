"""How a match changes what is believed of its players' skill. `docs/ratings.md` gives the reasoning."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.ai.cast import LINEUPS, Character, Level, card_play_of, computer_at
from bot.ai.kernel import COMPILED
from bot.engine.match import GOALS
from bot.engine.seats import SEATS, side_of

START = 1000
EASY_CEILING = 1050  # as high as beating two computers with easy card play can take anyone

_FULL_MATCH = max(GOALS)
# The lead in summed ratings that multiplies a side's odds in one deal by e. It is set so that two players who are
# each 400 ahead win a full match at ten to one, since a match multiplies a deal's log-odds by about its goal.
DEAL_LUCK = _FULL_MATCH * 2 * 400 / math.log(10)
_DRIFT = 12  # the doubt that each full match adds, so that a rating can follow a player who improves


class Skill(NamedTuple):
    """The best guess at a player's skill, and the doubt about it."""

    mu: float = START
    sigma: float = 300

    @property
    def rating(self) -> int:
        """The guess alone. Taking the doubt off it would pay for playing, whatever the result."""
        return round(self.mu)


# From the matches that each wins against normal in `benchmarks.cast`. An uncompiled kernel is measured with `--work 0`.
COMPUTERS: dict[str, Skill] = {
    "easy": Skill(670, 0),
    "normal": Skill(START, 0),
    "expert": Skill(1200 if COMPILED else 1160, 0),
    Character.BAGHA: Skill(210, 0),
    Character.KACHUA: Skill(850, 0),
    Character.BHALU: Skill(960, 0),
    Character.TOTA: Skill(880, 0),
    Character.HATHI: Skill(970 if COMPILED else 930, 0),
    Character.LOMRI: Skill(1120 if COMPILED else 1050, 0),
}


def goal_like(deals: int) -> float:
    """The goal of a match that tells as much as this many deals do: how steeply the best of them favours a side."""
    pairs = deals // 2  # an even number decides as one more would, since a tie plays on
    return float(min(_FULL_MATCH, (2 * pairs + 1) * math.comb(2 * pairs, pairs) / 4**pairs))


def after_match(seated: Sequence[Skill | None], winners: int, level: str, goal: float) -> dict[int, Skill]:
    """The people's new skills, by seat. A seat with None is a computer's, of the lineup named `level`."""
    model = _model(goal)
    ranked = [[seat for seat in SEATS if side_of(seat) == side] for side in (winners, 1 - winners)]
    computers = [computer_at(LINEUPS[level], seat) for seat in SEATS]
    skills = [person or COMPUTERS[computer] for person, computer in zip(seated, computers, strict=True)]
    sides = model.rate([[model.rating(*skills[seat]) for seat in seats] for seats in ranked])
    beat_easy = all(not seated[seat] and card_play_of(computers[seat]) is Level.EASY for seat in ranked[1])
    return {
        seat: Skill(min(new.mu, max(old.mu, EASY_CEILING)) if beat_easy else new.mu, new.sigma)
        for seats, side in zip(ranked, sides, strict=True)
        for seat, new in zip(seats, side, strict=True)
        if (old := seated[seat])
    }


@cache
def _model(goal: float) -> BradleyTerryFull:
    """A shorter match is more a matter of luck, so it moves ratings less."""
    return BradleyTerryFull(
        beta=DEAL_LUCK / goal / math.sqrt(2),
        tau=_DRIFT * goal / _FULL_MATCH,
        gamma=lambda *_: 1.0,  # the default damps learning for games of many sides, and there are only two
    )
