"""How often a computer alarms its partner for nothing: `python -m benchmarks.manners`.

Four of one level play. A lapse counts unless a longer search, on other samples, finds that it gains over every move
that is none. `--checkout` counts those of another release, as the baseline.
"""

import os
from collections import Counter
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import typer

from benchmarks._released import Released
from benchmarks.strength import FRESH_SEED, OWN_WORK
from bot.ai import Effort, Level
from bot.ai.expert.analysis import Analysis
from bot.ai.expert.stakes import payoffs
from bot.ai.habits.manners import Lapse, lapses
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import Tuning
from bot.arena.players import Contestant, OwnPlayer
from bot.engine import PRESETS, Match, Move, View, new_deal, play, shuffled, view_of
from bot.engine.match import ONE_DEAL
from bot.engine.seats import side_of

RULES = ("standard", "bangladesh")
JUDGE, JUDGES_EFFORT = Tuning(point=0, confidence=0), Effort(work=1500)
GAIN = 0.01  # in deals won: about what the judge can tell apart


def gain_of(view: View, move: Move) -> float:
    assert view.seat is not None
    analysis, rude = Analysis(evidence_of(view), 0, JUDGE), lapses(view)
    polite = [each for each in analysis.candidates(view.legal) if each not in rude]
    stakes = payoffs(view.rules, Match(ONE_DEAL), side_of(view.seat), view.stake, view.bid)
    values = analysis.search(analysis.ratings([move, *polite]), {}, stakes, JUDGES_EFFORT)
    return values.pop(move) - max(values.values())


def count_deal(player: Contestant, seed: int, number: int) -> Counter[tuple[Lapse, str]]:
    rules = PRESETS[RULES[number % len(RULES)]]
    deal = new_deal(rules, number // len(RULES) % 4, shuffled(f"manners {seed}", str(number)))
    counts: Counter[tuple[Lapse, str]] = Counter()
    while deal.to_move is not None:
        view = view_of(deal, deal.to_move)
        [move], rude = player.moves(view, 1 + len(deal.turns), None), lapses(view)
        counts.update((lapse, "chances") for lapse in set(rude.values()))
        if move in rude:
            counts[rude[move], "gained" if gain_of(view, move) > GAIN else "idle"] += 1
        deal = play(deal, move)
    return counts


def main(
    level: list[Level] | None = None,
    checkout: Path | None = None,
    deals: int = 300,
    seed: int = FRESH_SEED,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """Count each level's lapses, under standard and bangladesh rules in turn."""
    effort = Effort(work=OWN_WORK)
    for each in level or (Level.NORMAL, Level.EXPERT):
        player = Released(checkout, each, effort) if checkout else OwnPlayer(each, effort)
        with get_context("spawn").Pool(jobs) as pool:
            counts = sum(pool.map(partial(count_deal, player, seed), range(deals)), Counter[tuple[Lapse, str]]())
        for lapse in Lapse:
            idle, chances, gained = (counts[lapse, kind] for kind in ("idle", "chances", "gained"))
            print(f"{each} {lapse}: {idle} of {chances} for nothing, and {gained} for a gain")


if __name__ == "__main__":
    typer.run(main)
