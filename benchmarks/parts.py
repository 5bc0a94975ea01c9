"""Where deals are won and lost: two players differ in one part of the game, and a third plays the rest for both.

python -m benchmarks.parts
python -m benchmarks.parts --a normal --b URL --part bidding --part trump --jobs 1
"""

import os
from enum import StrEnum
from typing import NamedTuple

import typer
from rich.console import Console

from bot.ai import Effort
from bot.arena import Matchup, Program, Side, parse_side, play_pairs, report_on
from bot.arena.players import Contestant
from bot.cli.arena import print_report
from bot.engine import PRESETS, Move, Phase, View


class Part(StrEnum):
    """The bidding includes doubles and the single hand."""

    BIDDING = "bidding"
    TRUMP = "trump"
    PLAY = "play"


_PARTS = {Phase.TRUMP: Part.TRUMP, Phase.TRICKS: Part.PLAY}


class Graft(NamedTuple):
    """One player for one part of the deal, and another for the rest."""

    part: Part
    player: Contestant
    rest: Contestant

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        chosen = self.player if _PARTS.get(view.phase, Part.BIDDING) is self.part else self.rest
        return chosen.moves(view, seed, remaining_ms)


def _grafted(part: Part, side: Side, others: Side) -> Side:
    return Graft(part, side[0], others[0]), Graft(part, side[1], others[1])


def main(
    a: str = "expert",
    b: str = "normal",
    part: list[Part] | None = None,
    rest: str = "expert",
    rules: str = "contest",
    pairs: int = 2000,
    work: int = 200,
    rest_work: int = 0,
    seed: int = 0,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """Play A against B in one part at a time. By default the expert's policy plays the other parts, with no search."""
    whole = Matchup(parse_side(a, Effort(work=work)), parse_side(b, Effort(work=work)), PRESETS[rules], seed)
    whole.check()
    others = parse_side(rest, Effort(work=rest_work))
    clocked = any(isinstance(player, Program) for player in (*whole.a, *whole.b, *others))
    for each in part or Part:
        matchup = whole._replace(a=_grafted(each, whole.a, others), b=_grafted(each, whole.b, others), clocked=clocked)
        print_report(f"{each} of {a}", b, report_on(list(play_pairs(matchup, range(pairs), jobs))), Console())


if __name__ == "__main__":
    typer.run(main)
