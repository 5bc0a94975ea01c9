"""How long the engine takes over a move: `python -m benchmarks.engine`.

The baseline is the usual way to keep an old state safe, with no rule applied: `copy.deepcopy` of the deal.
"""

import copy
import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import pairwise

from benchmarks._deals import positions
from bot.engine import PRESETS, Deal, Move, Rules, legal_moves, play, view_of

DEALS = 300
ROUNDS = 9


def moves_played(rules: Rules | None) -> list[tuple[Deal, Move]]:
    rng = random.Random(29)
    return [(before, after.turns[-1].move) for _ in range(DEALS) for before, after in pairwise(positions(rng, rules))]


def report(name: str, work: Callable[[Deal, Move], object], moves: Sequence[tuple[Deal, Move]]) -> None:
    """The mean over the positions, in several rounds, in processor time."""
    rounds = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for deal, move in moves:
            work(deal, move)
        rounds.append((time.process_time() - start) / len(moves))
    median, best = statistics.median(rounds) * 1e6, min(rounds) * 1e6
    print(f"{name:<34} median {median:6.1f} µs   best {best:6.1f} µs   over {len(moves)} positions")


def main() -> None:
    for name, rules in {**PRESETS, "random switches": None}.items():
        report(f"check and apply: {name}", play, moves_played(rules))
    moves = moves_played(PRESETS["standard"])
    report("list the legal moves", lambda deal, _: legal_moves(deal), moves)
    report("a seat's view", lambda deal, _: view_of(deal, deal.to_move), moves)
    report("baseline: deep copy of a deal", lambda deal, _: copy.deepcopy(deal), moves[:300])


if __name__ == "__main__":
    main()
