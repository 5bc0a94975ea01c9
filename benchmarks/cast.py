"""Each character's habits and strength: `python -m benchmarks.cast`.

Two copies of a computer play two normal ones, and normal against itself is the baseline. Doubles and the seventh card
need `--rules bangladesh`. A failed bid costs more than a lost defence, so a share of deals would flatter a bold bidder:
the rating comes from matches to ±6 that are drawn at random from the deals.
"""

import math
import os
import random
from collections import Counter
from collections.abc import Sequence

import typer

from benchmarks.strength import FRESH_SEED, OWN_WORK
from bot.ai import Effort
from bot.ai.cast import Character
from bot.arena import Matchup, Pair, parse_side, play_pairs, report_on
from bot.engine import PRESETS, Bid, Call, Match, Phase, VoidReason, legal_moves, play, result_of
from bot.engine.seats import side_of

_RAISES = (Call.DOUBLE, Call.REDOUBLE, Call.SET)
_MATCHES = 50_000


def habits_in(pairs: Sequence[Pair]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for side, played in (each for pair in pairs for each in enumerate(pair)):
        deal, seen = played.record.replay(0), set()
        for move in played.record.moves:
            if deal.phase is Phase.TRICKS:
                break
            if deal.to_move is not None and side_of(deal.to_move) == side:
                bids = [each for each in legal_moves(deal) if isinstance(each, Bid)]
                seen |= {"jumps"} if move in bids[1:] else {"doubles"} if move in _RAISES else set()
            deal = play(deal, move)
        counts.update(seen, deals=bool(played.record.moves), passed_out=deal.void_reason is VoidReason.ALL_PASSED)
        if played.declared:
            counts.update(declares=1, bids=deal.bid, seventh=deal.seventh_card)
    return counts


def share_of_matches(pairs: Sequence[Pair]) -> float:
    results = [
        result._replace(winners=result.winners ^ side, score=(result.score[side], result.score[1 - side]))
        for pair in pairs
        for side, played in enumerate(pair)
        if (result := result_of(played.record.replay()))
    ]
    rng, won = random.Random(0), 0
    for _ in range(_MATCHES):
        match = Match()
        while match.winners is None:
            match = match.after(rng.choice(results))
        won += match.winners == 0
    return (won + 1) / (_MATCHES + 2)


def main(
    name: list[str] | None = None,
    rules: str = "standard",
    pairs: int = 1000,
    work: int = OWN_WORK,
    seed: int = FRESH_SEED,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """Measure normal and every character, or the computers named."""
    for each in name or ("normal", *Character):
        effort = Effort(work=work)
        matchup = Matchup(parse_side(each, effort), parse_side("normal", effort), PRESETS[rules], seed)
        played = list(play_pairs(matchup, range(pairs), jobs))
        report, counts = report_on(played), habits_in(played)
        matches = share_of_matches(played)
        assert report.share
        assert report.game_points
        often = (
            f"{habit} {counts[habit] / counts['deals']:.1%}" for habit in ("declares", "jumps", "doubles", "passed_out")
        )
        print(
            f"{each}: wins {report.share.mean:.1%} ({report.share.low:.1%} to {report.share.high:.1%}),",
            f"lead {report.game_points.mean:+.2f}, matches {matches:.1%},",
            f"rating {1000 + 400 * math.log10(matches / (1 - matches)):.0f}; of deals:",
            *often,
            f"; of contracts: mean bid {counts['bids'] / counts['declares']:.1f},",
            f"seventh card {counts['seventh'] / counts['declares']:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
