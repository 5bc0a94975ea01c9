"""How strong the computer players are: each match of docs/computers.md.

python -m benchmarks.strength                                  the matches between our own levels
python -m benchmarks.strength --checkout DIR                   the expert against that of another release
python -m benchmarks.strength --rival URL --level expert       one match against a contest program

With `--journal FOLDER` every pair is kept as it ends, and a later run plays only those that are missing.
`--at-most 10` then stops after 10 more, so that a rival which leaks memory can be restarted. Two copies of a rival
can share a match: give both runs one `--name`, and the second a `--first` pair of its own.
"""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import typer
from rich.console import Console

from benchmarks._released import Released
from bot.ai import Effort, Level, simple_move
from bot.ai.habits.count import CardCount
from bot.arena import Matchup, Pair, PlayedDeal, Program, parse_side, play_pairs, report_on
from bot.cli.arena import print_report
from bot.engine import PRESETS, Move, Record, View

FRESH_SEED = 2929  # no player was tuned on these deals
OWN_PAIRS, RIVAL_PAIRS = 2000, 600
OWN_WORK = 500
RELEASED_MS = 20  # a move, for both: at a table's 150, a match takes hours


class Trial(NamedTuple):
    """Two sides, and the preset that they play."""

    a: str
    b: str
    rules: str


OWN_TRIALS = (
    Trial("normal", "easy", "standard"),
    Trial("expert", "normal", "standard"),
    Trial("expert", "normal", "bangladesh"),
    Trial("expert+normal", "normal", "standard"),
    Trial("normal", "easy", "twenty_eight"),
    Trial("expert", "normal", "twenty_eight"),
)
RELEASED_TRIALS = (Trial("expert", "released", "standard"), Trial("expert", "released", "bangladesh"))


class Rival(Program):
    """A contest program that is not asked once the deal is decided. That changes no result, and saves its time."""

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        decided = view.reveal and min(CardCount(view).needed(ours=ours) for ours in (True, False)) <= 0
        return [simple_move(view)] if decided else super().moves(view, seed, remaining_ms)


def main(
    rival: str | None = None,
    checkout: Path | None = None,
    name: str | None = None,
    level: Level = Level.EXPERT,
    only: list[int] | None = None,
    pairs: int | None = None,
    first: int = 0,
    work: int | None = None,
    ms: int | None = None,
    seed: int = FRESH_SEED,
    jobs: int = os.cpu_count() or 1,
    journal: Path | None = None,
    at_most: int = OWN_PAIRS,
) -> None:
    """Play the matches; `--only N` picks one, from 0."""
    trials: tuple[Trial, ...] = OWN_TRIALS
    if rival:
        trials = (Trial(level, rival, "contest"),)
    elif checkout:
        trials, ms = RELEASED_TRIALS, ms or RELEASED_MS
    effort = Effort(ms, work or (None if ms or rival else OWN_WORK))
    for trial in [trials[number] for number in only] if only else trials:
        other = Rival(rival) if rival else checkout and Released(checkout, Level.EXPERT, effort)
        others = (other, other) if other else parse_side(trial.b, effort)
        matchup = Matchup(parse_side(trial.a, effort), others, PRESETS[trial.rules], seed)
        title = re.sub(r"\W+", "-", f"{trial.a} {name or trial.b} {trial.rules} {seed} {effort.ms} {effort.work}")
        file = journal / f"{title}.jsonl" if journal else None
        played = _read(file)
        wanted = range(first, pairs or (RIVAL_PAIRS if rival else OWN_PAIRS))
        numbers = [number for number in wanted if number not in played][:at_most]
        if numbers:
            matchup.check()
        for number, pair in zip(numbers, play_pairs(matchup, numbers, 1 if rival else jobs), strict=True):
            played[number] = pair
            _keep(file, number, pair)
        report = report_on(list(played.values()))
        print_report(trial.a, name or trial.b, report, Console())
        print(f"{trial.rules} rules, {effort}\n")


def _keep(file: Path | None, number: int, pair: Pair) -> None:
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") as lines:
            deals = [deal._asdict() | {"record": deal.record.to_json()} for deal in pair]
            lines.write(json.dumps([number, *deals]) + "\n")


def _read(file: Path | None) -> dict[int, Pair]:
    lines = file.read_text().splitlines() if file and file.exists() else []
    return {number: (_outcome(one), _outcome(other)) for number, one, other in map(json.loads, lines)}


def _outcome(data: dict[str, Any]) -> PlayedDeal:
    data.update(faults=tuple(map(Counter, data["faults"])), record=Record.from_json(data["record"]))
    return PlayedDeal(**data)


if __name__ == "__main__":
    typer.run(main)
