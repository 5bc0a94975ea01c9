"""What each part of the expert's search is worth: `python -m benchmarks.methods`.

A changed expert plays the real one. They differ only from the fourth trick on, where search matters most; until then
the policy moves for both, which keeps a long match quick.
"""

import os
from typing import NamedTuple

import typer
from rich.console import Console

from bot.ai import Effort
from bot.ai.expert.analysis import Analysis
from bot.ai.expert.player import best_move
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import Tuning
from bot.arena import Matchup, play_pairs, report_on
from bot.cli.arena import print_report
from bot.engine import PRESETS, Match, Move, View
from bot.engine.match import ONE_DEAL

TRICKS_ALIKE = 3
METHODS = {
    "no search": Tuning(play_prior=1e12),
    "no inference": Tuning(doubt=1.0, close_doubt=1.0),
    "playouts alone": Tuning(solver_share=0.0),
    "open cards alone": Tuning(solver_share=1.0, open_from=0),
}


class Searcher(NamedTuple):
    """The expert with other settings."""

    tuning: Tuning
    work: int

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        effort = Effort(work=self.work if len(view.tricks) >= TRICKS_ALIKE else 0)
        return [best_move(Analysis(evidence_of(view), seed, self.tuning), view, Match(ONE_DEAL), effort)]


def main(
    method: list[str] | None = None,
    rules: str = "contest",
    pairs: int = 2000,
    work: int = 300,
    seed: int = 0,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """Play every method against the expert, or those named."""
    if unknown := set(method or ()) - set(METHODS):
        raise typer.BadParameter(f"no method is named {min(unknown)!r}: choose from {', '.join(METHODS)}")
    expert = Searcher(Tuning(), work)
    for name in method or METHODS:
        changed = Searcher(METHODS[name], work)
        matchup = Matchup((changed, changed), (expert, expert), PRESETS[rules], seed)
        print_report(name, "the expert", report_on(list(play_pairs(matchup, range(pairs), jobs))), Console())


if __name__ == "__main__":
    typer.run(main)
