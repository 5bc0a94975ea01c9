"""Where the expert's search gains over its policy alone: `python -m benchmarks.gains`.

Four experts play. Wherever the search departs from the policy, both moves are judged again on fresh samples, and the
differences are summed for one side, in points of the share of deals won.
"""

from collections import defaultdict

import typer

from benchmarks.strength import FRESH_SEED, OWN_WORK
from bot.ai import Effort, Level, choose
from bot.ai.expert import stakes
from bot.ai.expert.analysis import Analysis
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import IMPARTIAL, Tuning
from bot.engine import PRESETS, Match, Phase, View, new_deal, play, shuffled, view_of
from bot.engine.match import ONE_DEAL

RULES = ("standard", "bangladesh")
JUDGE = IMPARTIAL._replace(solver_share=Tuning().solver_share)
ROLES = ("declarer", "defenders", "partner", "defenders")


def headings(view: View) -> list[str]:
    if view.phase is not Phase.TRICKS or view.seat is None or view.declarer is None:
        return ["all", "calls"]
    role = ROLES[(view.seat - view.declarer) % 4]
    return ["all", f"trick {len(view.tricks) + 1}", f"role {role}", "trump shown" if view.reveal else "trump hidden"]


def main(deals: int = 250, seed: int = FRESH_SEED) -> None:
    """Play so many deals, under standard and bangladesh rules in turn."""
    effort, gains = Effort(work=OWN_WORK), defaultdict[str, float](float)
    for number in range(deals):
        deal = new_deal(PRESETS[RULES[number % 2]], number // 2 % 4, shuffled(f"gains {seed}", str(number)))
        while not deal.over:
            view = view_of(deal, deal.to_move)
            searched, unsearched = (
                choose(view, Level.EXPERT, match=Match(ONE_DEAL), effort=each) for each in (effort, Effort(work=0))
            )
            if searched != unsearched:
                values = Analysis(evidence_of(view), 1, JUDGE).search(
                    {searched: 0, unsearched: 0}, {}, stakes.WON, effort
                )
                for heading in headings(view):
                    gains[heading] += (values[searched] - values[unsearched]) / 2
            deal = play(deal, searched)
    for heading, gain in sorted(gains.items()):
        print(f"{heading:16}{100 * gain / deals:5.1f}")


if __name__ == "__main__":
    typer.run(main)
