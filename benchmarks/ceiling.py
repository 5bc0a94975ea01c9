"""The ceiling: the expert's search with all cards shown, against normal. `python -m benchmarks.ceiling`.

This player cheats, so it lives here and can never take a seat.
"""

import os

import typer
from rich.console import Console

from benchmarks.strength import FRESH_SEED, OWN_PAIRS
from bot.ai import Effort
from bot.ai.expert.analysis import Analysis
from bot.ai.expert.player import best_move
from bot.ai.kernel.encoding import word_of
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import Tuning
from bot.arena import Matchup, parse_side, play_pairs, report_on
from bot.cli.arena import print_report
from bot.engine import PRESETS, Deal, Match, Move, View, view_of
from bot.engine.match import ONE_DEAL

# Only one deal fits, so one is enough. Half its value is the solver's, which is exact when nothing is hidden.
TUNING = Tuning(bid_prior=0.1, stake_prior=0.1, play_prior=0.1, open_from=0)
EFFORT = Effort(work=1)


class OpenView(View):
    """An honest view, with the whole deal attached for a player that knows to look."""

    deal: Deal


def open_view(deal: Deal, seat: int) -> View:
    view = OpenView(*view_of(deal, seat))
    view.deal = deal
    return view


class Cheat:
    """Knows all 32 cards from the first bid, and the trump once it is chosen."""

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        assert isinstance(view, OpenView)
        deal = view.deal
        evidence = evidence_of(view._replace(knows_trump=True, trump=deal.trump, trump_card=deal.trump_card))._replace(
            held=[word_of(hand) for hand in deal.dealt],
            first_four=[word_of(hand[:4]) for hand in deal.dealt],
            seventh=[word_of(hand[6:7]) for hand in deal.dealt],
        )
        return [best_move(Analysis(evidence, seed, TUNING), view, Match(ONE_DEAL), EFFORT)]


def main(pairs: int = OWN_PAIRS, seed: int = FRESH_SEED, jobs: int = os.cpu_count() or 1) -> None:
    """Play the standard game on the deals of `benchmarks.strength`."""
    matchup = Matchup((Cheat(), Cheat()), parse_side("normal", EFFORT), PRESETS["standard"], seed, open_view)
    print_report("all cards shown", "normal", report_on(list(play_pairs(matchup, range(pairs), jobs))), Console())


if __name__ == "__main__":
    typer.run(main)
