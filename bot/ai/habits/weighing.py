"""How much each rule of thumb counts. benchmarks/habits.py fits the weights in data/habits.json."""

import json
from functools import cache

from bot.ai.habits.count import Count
from bot.ai.habits.reasons import Reasons, occasion, reasons_for
from bot.engine import Move
from bot.shipped import DATA


@cache
def weights() -> dict[str, Reasons]:
    """By occasion and reason, in chances in a hundred of winning the deal."""
    return dict(json.loads((DATA / "habits.json").read_bytes()))


def appeal(count: Count, move: Move) -> float:
    weight = weights()[occasion(count, move)]
    return sum(weight[reason] * strength for reason, strength in reasons_for(count, move).items())
