"""How long a review and a daily deal keep a player waiting: `python -m benchmarks.review`.

Each time runs from a tap until the real bot has sent its screen, picture included, to a simulated Discord. It holds
the simulation's own work and no network. The baseline for a review is the same screen once it is cached, and for a
live table's taps it is the same play with no review running.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path

from bot.ai.kernel import COMPILED
from bot.engine import Record
from tests.past_deals import add_match, played
from tests.simulation import Server, actions, modest, moves, text

DEALS = 30
MATCHES = 5


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


def report(name: str, times: list[float]) -> None:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{name:32} median {statistics.median(times):5.0f} ms  p95 {p95:5.0f}  worst {max(times):5.0f}  n={len(times)}"
    )


async def first_screens(server: Server) -> None:
    table_id = add_match(server, [server.host], DEALS)
    history = (await server.command(server.host, "history")).response
    for name in ("Review, first screen", "Review, cached (baseline)"):
        times = []
        for number in range(1, DEALS + 1):
            times.append(await timed(server.forge(server.host, history, f"29:review:{table_id}.{number}:open")))
            assert f"Review · Deal {number}" in text(server.messages(server.host)[-1])
        report(name, times)


async def live_taps(server: Server) -> list[float]:
    """A person's taps through one deal, each with the replies of three normal computers."""
    times = []
    await server.start()
    while server.state:
        member, hand = await server.on_turn()
        times.append(await timed(server.tap(member, modest(moves(hand)), hand)))
    return times


async def beside_reviews(server: Server) -> None:
    """Matches with and without reviews take turns, so that other work on the machine falls on both alike."""
    records = (Record.of(played(str(seed))) for seed in itertools.count())

    async def review_for_ever() -> None:
        for record in records:
            await server.env.bot.club.desk.reviewer.review(record)

    quiet, busy = [], []
    for _ in range(MATCHES):
        quiet += await live_taps(server)
        reviewing = asyncio.create_task(review_for_ever())
        busy += await live_taps(server)
        reviewing.cancel()
        await server.env.bot.club.desk.reviewer.review(next(records))  # the queue is empty after this
    report("Live tap, no reviews (baseline)", quiet)
    report("Live tap, reviews without pause", busy)


async def daily_taps(server: Server) -> None:
    """The day's first player, whose last tap in each deal also waits for par."""
    message, times = (await server.command(server.host, "daily")).response, []
    while "board" not in actions(message):
        times.append(await timed(server.tap(server.host, modest(actions(message)), message)))
    report("Daily tap, with the replies", times)


async def main() -> None:
    print("Kernel:", "compiled" if COMPILED else "interpreted")
    for measure in (first_screens, beside_reviews, daily_taps):
        with tempfile.TemporaryDirectory() as folder:
            async with Server.running(Path(folder, "bench.db")) as server:
                await measure(server)


if __name__ == "__main__":
    asyncio.run(main())
