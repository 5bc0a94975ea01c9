"""Arithmetic on whole rows of the policy network. A row is given as an array and the number of a row in it.

Compiled modules use the C of lanes.pxd in place of these.
"""

from collections.abc import Sequence
from operator import mul
from typing import TypeAlias

from bot.ai.kernel.codes import INNER, INNER_SCALE, WIDTH

Shorts: TypeAlias = "memoryview[int] | list[int]"
Floats: TypeAlias = "memoryview[float] | list[float]"


def shorts(numbers: Shorts) -> Shorts:
    """Compiled, a bare pointer: the caller must keep the array alive."""
    return numbers


def floats(numbers: Floats) -> Floats:
    return numbers


def sum_rows(sums: list[int], into: int, base: int, weights: Shorts, rows: Sequence[int], start: int, end: int) -> None:
    """Row `into` of the sums becomes row `base` plus the weights that `rows[start:end]` name."""
    columns = zip(_row(sums, base), *(_row(weights, row) for row in rows[start:end]), strict=True)
    sums[into * WIDTH : (into + 1) * WIDTH] = list(map(sum, columns))


def output(sums: Shorts, slot: int, weights: Shorts, layer: int, inner: list[int]) -> int:
    """The rating of a row of sums. The second layer's weights start at row `layer`, and its units go to `inner`."""
    outer = [max(each, 0) for each in _row(sums, slot)]
    units = [max(sum(map(mul, outer, _row(weights, layer + unit))), 0) // INNER_SCALE for unit in range(INNER)]
    inner[slot * INNER : (slot + 1) * INNER] = units
    return sum(outer[: WIDTH // 2]) - sum(outer[WIDTH // 2 :]) + sum(units[: INNER // 2]) - sum(units[INNER // 2 :])


def add_scaled(target: Floats, row: int, source: Floats, source_row: int, scale: float) -> None:
    for unit in range(WIDTH):
        target[row * WIDTH + unit] += scale * source[source_row * WIDTH + unit]


def round_row(weights: Shorts, exact: Floats, row: int) -> None:
    for index in range(row * WIDTH, (row + 1) * WIDTH):
        weights[index] = int(exact[index])


def _row(numbers: Shorts, row: int) -> Shorts:
    return numbers[row * WIDTH : (row + 1) * WIDTH]
