"""How long a picture takes to make, and how large it is: `python -m benchmarks.pictures`.

The baseline is the least that the obvious way costs: saving the same finished table as a PNG, with no drawing at all.
"""

import io
import random
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PIL import Image

from benchmarks._deals import positions
from bot.engine import Deal, view_of
from bot.engine.highlights import highlight_of
from bot.ui.pictures import (
    Nameplate,
    Scene,
    draw_chart,
    draw_hand,
    draw_hands,
    draw_open_trick,
    draw_result,
    draw_table,
)
from bot.ui.pictures.table import paint_table

T = TypeVar("T")

TABLES = 200


def scenes(rng: random.Random) -> list[tuple[Deal, Scene]]:
    """Every position of a deal at each table, each with its own names and rules, mixed as a busy bot meets them."""
    found = []
    for table in range(TABLES):
        names = tuple(Nameplate(f"{name} {table}") for name in ("अनन्या", "রহিম", "João Gonçalves", "Mira"))
        for deal in positions(rng):
            waiting = () if deal.to_move is None else (deal.to_move,)
            found.append((deal, Scene(view_of(deal, None), names, (2, -1), "±6", waiting=waiting, sixes=True)))
    rng.shuffle(found)
    return found


def report(name: str, make: Callable[[T], bytes], inputs: Sequence[T]) -> None:
    """Processor time, so that other work on the machine counts for little. Caches are not warmed first."""
    times, sizes = [], []
    for each in inputs:
        start = time.thread_time()
        sizes.append(len(make(each)) / 1000)
        times.append((time.thread_time() - start) * 1000)
    print(
        f"{name:<26} {len(inputs):>5} pictures   mean {statistics.mean(times):5.1f} ms   "
        f"p99 {statistics.quantiles(times, n=100, method='inclusive')[98]:5.1f} ms   "
        f"mean {statistics.mean(sizes):4.0f} KB   largest {max(sizes):4.0f} KB"
    )


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def main() -> None:
    rng = random.Random(29)
    found = scenes(rng)
    tables = [scene for _, scene in found]
    report("table", lambda scene: draw_table(scene).data, tables[:3000])
    finished = [paint_table(scene).image for scene in tables[:50]]
    report("baseline: only save as PNG", as_png, finished)
    report("big moment", lambda scene: draw_table(scene).data, [each for each in tables if highlight_of(each.view)])
    report("hand", lambda pair: draw_hand(pair[0].hands[0]).data, found[:1000])
    report("result", lambda scene: draw_result(scene.names, (6, -3), 0, sixes=True).data, tables[:100])
    report("four hands", lambda scene: draw_hands(scene).data, [scene for deal, scene in found if deal.over])
    report("review", lambda pair: draw_open_trick(pair[0], pair[1].names).data, found[:300])
    ratings = [[rng.gauss(1000, 50) for _ in range(rng.randrange(2, 3000))] for _ in range(50)]
    report("chart", lambda values: draw_chart(values).data, ratings)
    for threads in (1, 2):
        with ThreadPoolExecutor(threads) as pool:
            start = time.perf_counter()
            count = sum(1 for _ in pool.map(draw_table, tables[:500]))
            print(f"tables a second on {threads} thread(s): {count / (time.perf_counter() - start):.0f}")


if __name__ == "__main__":
    main()
