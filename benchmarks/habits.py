"""Fits normal's rules of thumb to the expert's policy: `python -m benchmarks.habits --output data/habits.json`.

The weights are those that give away least, by the policy's ratings, over positions from the policy's own play.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer

from benchmarks._deals import random_deal
from bot.ai.expert.analysis import Analysis
from bot.ai.habits.count import CardCount
from bot.ai.habits.rules_of_thumb import occasion, reasons_for
from bot.ai.habits.tricks import sensible_moves
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import Tuning
from bot.engine import PRESETS, Move, Phase, play, view_of

RULES = ("standard", "contest", "bangladesh")
SLIPS = 0.1  # the share of cards played at random, since normal meets worse positions than the policy does
SOFTNESS = 1.0  # in chances in a hundred: how sharply the fitted player is taken to prefer its best move
STEPS, STEP = 300, 0.15

Term = tuple[str, str]  # an occasion and a reason
Option = tuple[float, dict[Term, float]]  # a move's rating, and how strongly each reason applies to it


def decisions(deals: int, rng: random.Random) -> Iterator[list[Option]]:
    for number in range(deals):
        deal = random_deal(rng, PRESETS[RULES[number % len(RULES)]])
        while not deal.over:
            view = view_of(deal, deal.to_move)
            analysis = Analysis(evidence_of(view), 0, Tuning())
            ratings = analysis.ratings(analysis.candidates(view.legal))
            playing = view.phase is Phase.TRICKS
            if playing and len(moves := sensible_moves(count := CardCount(view))) > 1:
                rated = analysis.ratings(moves)
                yield [(100 * rated[move], _terms_of(count, move)) for move in moves]
            slips = playing and rng.random() < SLIPS
            deal = play(deal, rng.choice(view.legal) if slips else max(ratings, key=ratings.__getitem__))


def _terms_of(count: CardCount, move: Move) -> dict[Term, float]:
    kind = occasion(count, move)
    return {(kind, reason): strength for reason, strength in reasons_for(count, move).items()}


class Lessons:
    """Decisions as flat arrays, with an entry for each reason that applies to each move."""

    def __init__(self, found: list[list[Option]], terms: list[Term]) -> None:
        column = {term: index for index, term in enumerate(terms)}
        options = [option for decision in found for option in decision]
        entries = [
            (row, column[term], x) for row, (_, reasons) in enumerate(options) for term, x in reasons.items() if x
        ]
        self.rows, self.columns, self.strengths = map(np.array, zip(*entries, strict=True))
        self.sizes = np.array([len(decision) for decision in found])
        self.starts = self.sizes.cumsum() - self.sizes
        ratings = np.array([rating for rating, _ in options])
        self.losses = self._each(np.maximum, ratings) - ratings

    def shares(self, weights: np.ndarray, softness: float) -> np.ndarray:
        appeals = np.bincount(self.rows, weights[self.columns] * self.strengths)
        odds = np.exp((appeals - self._each(np.maximum, appeals)) / softness)
        return odds / self._each(np.add, odds)

    def mean_loss(self, weights: np.ndarray) -> float:
        return float(self.shares(weights, 1e-6) @ self.losses) / len(self.sizes)

    def slope(self, weights: np.ndarray) -> np.ndarray:
        shares = self.shares(weights, SOFTNESS)
        losses = self.losses + 0.2 * SOFTNESS * np.log(shares + 1e-12)  # some doubt keeps the weights finite
        pulls = shares * (losses - self._each(np.add, shares * losses))
        return np.bincount(self.columns, pulls[self.rows] * self.strengths, len(weights)) + 0.5 * weights

    def _each(self, operation: np.ufunc, values: np.ndarray) -> np.ndarray:
        """The operation over each decision's moves, repeated for each of them."""
        return operation.reduceat(values, self.starts).repeat(self.sizes)


def fitted(lessons: Lessons, size: int) -> np.ndarray:
    """Gradient descent with Adam's scaling."""
    weights, mean, square = np.zeros((3, size))
    for step in range(STEPS):
        slope = lessons.slope(weights)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights -= STEP * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-9)
    return weights.round(1)


def main(deals: int = 6000, seed: int = 29, output: Path | None = None) -> None:
    """Fit on nine tenths of the decisions, and report on the rest."""
    found = list(decisions(deals, random.Random(seed)))
    terms = list(dict.fromkeys(term for decision in found for _, reasons in decision for term in reasons))
    cut = len(found) // 10
    weights, unseen = fitted(Lessons(found[cut:], terms), len(terms)), Lessons(found[:cut], terms)
    print(
        f"{len(found):,} decisions. Chances in a hundred given away in each: {unseen.mean_loss(weights):.2f};"
        f" at random, {unseen.mean_loss(0 * weights):.2f}"
    )
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (kind, reason), weight in zip(terms, weights.tolist(), strict=True):
        table[kind][reason] = weight
    if output:
        output.write_text(json.dumps(dict(sorted(table.items())), indent=1) + "\n", encoding="ascii")


if __name__ == "__main__":
    typer.run(main)
