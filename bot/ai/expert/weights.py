"""The policy's weights, as they ship in data/."""

import json
from array import array
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from bot.ai.kernel.codes import PAGE, PAGES, WIDTH
from bot.shipped import DATA

SHIPPED = DATA / "policy.json"
ROWS = PAGES * PAGE
_STEP = 4  # rounding to this costs no strength, and makes the file a third smaller


@cache
def load(path: Path = SHIPPED) -> "array[int]":
    weights = array("h", bytes(2 * ROWS * WIDTH))
    for row, values in json.loads(path.read_bytes()).items():
        weights[int(row) * WIDTH : (int(row) + 1) * WIDTH] = array("h", [value * _STEP for value in values])
    return weights


def save(path: Path, weights: Sequence[float], rows: Sequence[int]) -> None:
    """Write these rows, one a line. The others are read back as zeros."""
    lines = (
        f'"{row}":[{",".join(str(round(value / _STEP)) for value in weights[row * WIDTH : (row + 1) * WIDTH])}]'
        for row in rows
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
