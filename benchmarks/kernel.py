"""The kernel's speed: `python -m benchmarks.kernel [--rival-rate PLAYOUTS_A_SECOND]`.

Every deal is bid by the normal player and timed from its first lead, in processor time on one core.
"""

import random
import statistics
import time
from collections.abc import Callable

import typer

from benchmarks._deals import random_deal
from bot.ai import Effort, expert
from bot.ai.habits import normal
from bot.ai.kernel import COMPILED
from bot.ai.kernel.encoding import position_of
from bot.ai.kernel.position import Position
from bot.ai.kernel.random_stream import RandomStream
from bot.ai.kernel.solver import Solver
from bot.engine import PRESETS, Deal, Match, Phase, Rules, legal_moves, play, view_of

PLAYOUTS = 500  # of each deal


def first_leads(rules: Rules, count: int, rng: random.Random) -> list[Deal]:
    deals: list[Deal] = []
    while len(deals) < count:
        deal = random_deal(rng, rules)
        while not deal.over and deal.phase is not Phase.TRICKS:
            deal = play(deal, normal.choose(view_of(deal, deal.to_move)))
        if not deal.over:
            deals.append(deal)
    return deals


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def play_in_engine(deal: Deal, rng: random.Random) -> None:
    while not deal.over:
        deal = play(deal, rng.choice(legal_moves(deal)))


def report_solver(deals: list[Deal]) -> None:
    solver = Solver()
    times = [1000 * seconds(solver.outcome, position_of(deal)) for deal in deals]
    mean = statistics.fmean(times)
    print(
        f"  open deal solved: mean {mean:.2f} ms, median {statistics.median(times):.2f}, worst {max(times):.0f},"
        f" {solver.nodes // len(deals):,} nodes"
    )


def report_playouts(deals: list[Deal], rival_rate: float | None, rng: random.Random) -> None:
    scratch, stream = Position(deals[0].rules), RandomStream(1)
    rate = PLAYOUTS / statistics.fmean(
        seconds(scratch.play_at_random, position_of(deal), stream, PLAYOUTS) for deal in deals
    )
    baseline = 1 / statistics.fmean(seconds(play_in_engine, deal, rng) for deal in deals)
    print(f"  random playouts: {rate:,.0f} a second; the engine makes {baseline:,.0f}")
    if rival_rate:
        print(f"  {rate / rival_rate:.1f} times the rival's")


def report_expert(deals: list[Deal]) -> None:
    views = [view_of(deal, deal.to_move) for deal in deals[:100]]
    expert.choose(views[0], Match(), Effort(work=0), 0)  # reads the weights
    for work in (0, 100):
        mean = statistics.fmean(seconds(expert.choose, view, Match(), Effort(work=work), 0) for view in views)
        print(f"  the expert's lead with work={work}: {1000 * mean:.2f} ms")


def main(deals: int = 2000, seed: int = 2900, rival_rate: float | None = None) -> None:
    """Time the solver, random playouts and the expert. `--rival-rate` is measured apart, just before."""
    if not COMPILED:
        raise typer.BadParameter("the kernel is not compiled")
    for name in ("standard", "contest"):
        rng = random.Random(seed)
        leads = first_leads(PRESETS[name], deals, rng)
        print(f"{name} rules, {deals:,} deals")
        report_solver(leads)
        report_playouts(leads, rival_rate, rng)
        report_expert(leads)


if __name__ == "__main__":
    typer.run(main)
