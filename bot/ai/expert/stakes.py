"""What each ending of a deal is worth to a side, with the match score in mind."""

from functools import cache, lru_cache

from bot.ai.kernel import codes
from bot.engine import Match, Rules

_MAX_STAKE = 6
_MAKE_RATE = 0.6  # of contracts between equal players, which is what later deals are taken to be
_SWEEPS = 20

Score = tuple[int, int]  # ours, then theirs


@lru_cache(maxsize=1024)
def payoffs(rules: Rules, match: Match, side: int, stake: int) -> list[float]:
    """The chance of the match after each ending, in the order `Search` reads.

    It is scaled so that winning this deal at the present stake, rather than losing it, is worth about 1.
    """
    both = rules.scoring == "both_sides"
    chances = _match_chances(match.goal, both)
    now = (match.score[side], match.score[1 - side]) if match.winners is None else (0, 0)
    table = [
        _chance(chances, match.goal, _after(now, both, each, they_declare, outcome))
        for each in range(_MAX_STAKE + 1)
        for they_declare in (False, True)
        for outcome in (codes.FAILED, codes.VOID, codes.MADE)
    ]
    we_fail, _, we_make, they_fail, _, they_make = table[6 * stake : 6 * stake + 6]
    swing = (we_make - we_fail + they_fail - they_make) / 2
    return [(chance - chances[now]) / swing for chance in table]


def _after(score: Score, both_score: bool, stake: int, they_declare: bool, outcome: int) -> Score:
    declarers = stake * (outcome - codes.VOID)
    defenders = stake if both_score and outcome == codes.FAILED else 0
    ours, theirs = (defenders, declarers) if they_declare else (declarers, defenders)
    return score[0] + ours, score[1] + theirs


def _chance(chances: dict[Score, float], goal: int, score: Score) -> float:
    return chances[score] if score in chances else float(Match(goal, score).winners == 0)


@cache
def _match_chances(goal: int, both_score: bool) -> dict[Score, float]:
    """Our chance of the match from every open score, by repeated averaging over the next deal."""
    scores = range(1 - goal, goal)
    chances = {(ours, theirs): 0.5 + (ours - theirs) / (4 * goal) for ours in scores for theirs in scores}
    endings = [
        (they_declare, outcome, rate / 2)
        for they_declare in (False, True)
        for outcome, rate in ((codes.MADE, _MAKE_RATE), (codes.FAILED, 1 - _MAKE_RATE))
    ]
    for _ in range(_SWEEPS):
        for score in chances:
            chances[score] = sum(
                rate * _chance(chances, goal, _after(score, both_score, 1, they_declare, outcome))
                for they_declare, outcome, rate in endings
            )
    return chances
