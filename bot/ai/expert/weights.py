"""The policy's weights, as they ship in data/: 16-bit numbers, all the low bytes and then all the high, deflated."""

import mmap
import sys
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from bot import DATA
from bot.ai.kernel.codes import PAGE, PAGES, WIDTH

SHIPPED = DATA / "policy.bin"
ROWS = PAGES * PAGE
SIZE = ROWS * WIDTH
_STEP = 4  # rounding to this costs no strength, and makes the file smaller
_LOW = int(sys.byteorder == "big")


def aligned(size: int) -> memoryview:
    """So many zero bytes from the start of a page of memory, so that no row straddles more cache lines than it must."""
    return memoryview(mmap.mmap(-1, size))


@cache
def load(path: Path = SHIPPED) -> memoryview:
    planes, weights = zlib.decompress(path.read_bytes()), mmap.mmap(-1, 2 * SIZE)
    weights[_LOW::2], weights[1 - _LOW :: 2] = planes[:SIZE], planes[SIZE:]
    return memoryview(weights).cast("h")


def save(path: Path, weights: Sequence[float], rows: Iterable[int]) -> None:
    """Write these rows. The others are read back as zeros."""
    kept = array("h", bytes(2 * SIZE))
    for row in rows:
        span = slice(row * WIDTH, (row + 1) * WIDTH)
        kept[span] = array("h", [_STEP * round(value / _STEP) for value in weights[span]])
    both = kept.tobytes()
    path.write_bytes(zlib.compress(both[_LOW::2] + both[1 - _LOW :: 2], 9))
