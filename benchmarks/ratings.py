"""Do the ratings put players of known strength in order? `python -m benchmarks.ratings`.

Each deal is a coin weighted by the sides' true strengths, and matches are scored by the engine's own `Match`.
The baseline orders the same players, after the same matches, by their share of matches won.
"""

import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from bot.ai import Level
from bot.engine import Match
from bot.engine.match import GOALS
from bot.engine.scoring import Result
from bot.engine.seats import side_of
from bot.features.ratings.skill import COMPUTERS, DEAL_LUCK, Skill, after_match

LEAGUES = 100
MATCHES = 30
LEVELS = [COMPUTERS[level].mu for level in Level]


@dataclass
class Player:
    """A simulated player. Strength is in rating points."""

    strength: float
    skill: Skill = field(default_factory=Skill)
    wins: int = 0


Table = tuple[Sequence[Player | None], str]  # by seat, and the computers' level
Round = Callable[[random.Random, list[Player]], Iterator[Table]]


def winners(rng: random.Random, lead: float, goal: int) -> int:
    """A match's winning side, when side 0 is stronger by `lead` in all."""
    match, chance = Match(goal), 1 / (1 + math.exp(-lead / DEAL_LUCK))
    while match.winners is None:
        side, declarers = int(rng.random() >= chance), rng.randrange(2)
        stake = 1 if side == declarers else -1
        match = match.after(Result(stake > 0, side, (0, stake) if declarers else (stake, 0)))
    return match.winners


def play(rng: random.Random, table: Table, goal: int) -> None:
    seated, level = table
    strengths = [each.strength if each else COMPUTERS[level].mu for each in seated]
    side = winners(rng, sum(strengths[::2]) - sum(strengths[1::2]), goal)
    skills = after_match([each.skill if each else None for each in seated], side, level, goal)
    for seat, player in enumerate(seated):
        if player:
            player.skill = skills[seat]
            player.wins += side_of(seat) == side


def together(rng: random.Random, players: list[Player]) -> Iterator[Table]:
    drawn = rng.sample(players, len(players))
    return ((drawn[first : first + 4], "normal") for first in range(0, len(drawn), 4))


def alone(_rng: random.Random, players: list[Player]) -> Iterator[Table]:
    """Each plays with the computers that are nearest their own strength."""
    for player in players:
        yield (player, None, None, None), min(Level, key=lambda level: abs(COMPUTERS[level].mu - player.strength))


def in_order(players: list[Player], measure: Callable[[Player], float]) -> list[bool]:
    """For each two players of different strength, whether the stronger is strictly ahead."""
    return [
        (one.strength - other.strength) * (measure(one) - measure(other)) > 0
        for one, other in combinations(players, 2)
        if one.strength != other.strength
    ]


def report(name: str, strengths: Sequence[float], seating: Round, goal: int = 6) -> None:
    rng = random.Random(29)
    leagues = [[Player(strength) for strength in strengths] for _ in range(LEAGUES)]
    for players in leagues:
        for _ in range(MATCHES):
            for table in seating(rng, players):
                play(rng, table, goal)
    print(name)
    for label, measure in (("rating", lambda each: each.skill.rating), ("baseline", lambda each: each.wins)):
        orders = [in_order(players, measure) for players in leagues]
        pairs, whole = statistics.mean(map(statistics.mean, orders)), statistics.mean(map(all, orders))
        print(f"  {label:<9} pairs in order {pairs:6.1%}   whole league in order {whole:6.1%}")


def report_easy_wins(goal: int) -> None:
    skill, course = Skill(), []
    for _ in range(100):
        skill = after_match([skill, None, None, None], 0, "easy", goal)[0]
        course.append(skill.rating)
    print(f"goal {goal}: after 1, 10 and 100 straight wins over easy computers: {course[0]}, {course[9]}, {course[99]}")


def main() -> None:
    print(", ".join(f"{level} {skill.rating}" for level, skill in COMPUTERS.items()))
    print(f"{LEAGUES} leagues of each kind, {MATCHES} matches a player")
    report("12 players, four at each computer's strength", LEVELS * 4, together)
    report("the same, each alone with computers of their own strength", LEVELS * 4, alone)
    report("the same 12 together, in one-deal matches", LEVELS * 4, together, goal=1)
    for players, gap in ((4, 400), (8, 200), (8, 100)):
        strengths = [Skill().mu + gap * (place - (players - 1) / 2) for place in range(players)]
        report(f"{players} players, {gap} points apart", strengths, together)
    for goal in GOALS:
        rng = random.Random(29)
        share = statistics.mean(winners(rng, 2 * 400, goal) == 0 for _ in range(10_000))
        assumed = 1 / (1 + math.exp(-2 * 400 * goal / DEAL_LUCK))
        print(f"goal {goal}: a side 400 points a player ahead wins {share:.1%}; the ratings assume {assumed:.1%}")
        report_easy_wins(goal)


if __name__ == "__main__":
    main()
