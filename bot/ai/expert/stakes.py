"""What each ending of a deal is worth to a side, with the match score in mind."""

from functools import cache, lru_cache

from bot.ai.kernel import codes
from bot.engine import Match, Rules
from bot.engine.scoring import worth_of

_ENDINGS = [
    (worth, they_declare, outcome)
    for worth in range(codes.MAX_WORTH + 1)
    for they_declare in (False, True)
    for outcome in (codes.FAILED, codes.VOID, codes.MADE)
]  # in the order that `Search` reads
MADE = [outcome / codes.MADE for *_, outcome in _ENDINGS]  # payoffs that only count the contracts made
WON = [1 - made if they_declare else made for (_, they_declare, _), made in zip(_ENDINGS, MADE, strict=True)]

_MAKE_RATES = {"flat": 0.6, "stepped": 0.72}  # between equal players, which is what later deals are taken to be
_SWEEPS = 20

Score = tuple[int, int]  # ours, then theirs


@lru_cache(maxsize=1024)
def payoffs(rules: Rules, match: Match, side: int, stake: int, bid: int = 0) -> list[float]:
    """The chance of the match after each ending.

    It is scaled so that winning this deal at the present stake and bid, rather than losing it, is worth about 1.
    """
    both = rules.scoring == "both_sides"
    chances = _match_chances(match.goal, Rules(scoring=rules.scoring, stakes=rules.stakes))
    now = (match.score[side], match.score[1 - side]) if match.winners is None else (0, 0)
    table = {ending: _chance(chances, match.goal, _after(now, both, *ending)) for ending in _ENDINGS}
    we_make, they_make = (table[stake * worth_of(rules, bid, made=True), they, codes.MADE] for they in (False, True))
    we_fail, they_fail = (table[stake * worth_of(rules, bid, made=False), they, codes.FAILED] for they in (False, True))
    swing = (we_make - we_fail + they_fail - they_make) / 2
    return [(chance - chances[now]) / swing for chance in table.values()]


def game_points(rules: Rules) -> list[float]:
    """Our game points less theirs, after each ending."""
    scores = (_after((0, 0), rules.scoring == "both_sides", *ending) for ending in _ENDINGS)
    return [float(ours - theirs) for ours, theirs in scores]


def _after(score: Score, both_score: bool, worth: int, they_declare: bool, outcome: int) -> Score:
    declarers = worth * (outcome - codes.VOID)
    defenders = worth if both_score and outcome == codes.FAILED else 0
    ours, theirs = (defenders, declarers) if they_declare else (declarers, defenders)
    return score[0] + ours, score[1] + theirs


def _chance(chances: dict[Score, float], goal: int, score: Score) -> float:
    return chances[score] if score in chances else float(Match(goal, score).winners == 0)


@cache
def _match_chances(goal: int, rules: Rules) -> dict[Score, float]:
    """Our chance of the match from every open score, by repeated averaging over a next deal at the lowest bid."""
    scores, both, make_rate = range(1 - goal, goal), rules.scoring == "both_sides", _MAKE_RATES[rules.stakes]
    chances = {(ours, theirs): 0.5 + (ours - theirs) / (4 * goal) for ours in scores for theirs in scores}
    endings = [
        ((worth_of(rules, rules.min_bid, made=outcome == codes.MADE), they_declare, outcome), rate / 2)
        for they_declare in (False, True)
        for outcome, rate in ((codes.MADE, make_rate), (codes.FAILED, 1 - make_rate))
    ]
    for _ in range(_SWEEPS):
        for score in chances:
            chances[score] = sum(rate * _chance(chances, goal, _after(score, both, *each)) for each, rate in endings)
    return chances
