"""How long a review and a daily deal keep a player waiting: `python -m benchmarks.review`.

It times the thinking, which is nearly all of the wait, and leaves out the screen and Discord. Reviews are in processor
time, and `--reviews` stops after them. The rest is by the clock: the baseline for a deal between experts is the same
deal with no review running.
"""

import asyncio
import itertools
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from datetime import date

from bot.ai import Effort, Level, choose, simple_move
from bot.ai.kernel import COMPILED
from bot.ai.mistakes import mistakes_among, study
from bot.engine import PRESETS, STANDARD, Deal, Match, Record, Rules, new_deal, play, shuffled, view_of
from bot.features.daily import daily_deals
from bot.features.daily.queries import Day
from bot.features.study.reviewer import Reviewer

DEALS, REVIEWS = 30, 20


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


def report(name: str, times: list[float]) -> None:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{name:32} median {statistics.median(times):5.0f} ms  p95 {p95:5.0f}  worst {max(times):5.0f}  n={len(times)}"
    )


def played(seed: int, level: Level = Level.EASY, rules: Rules = STANDARD) -> Deal:
    deal = new_deal(rules, 3, shuffled(str(seed)))
    while not deal.over:
        deal = play(deal, choose(view_of(deal, deal.to_move), level, effort=Effort(work=100)))
    return deal


def processor_ms(job: Callable[..., object], *args: object) -> float:
    began = time.process_time()
    job(*args)
    return 1000 * (time.process_time() - began)


def reviews(preset: str) -> None:
    deals = (played(seed, rules=PRESETS[preset]) for seed in itertools.count())
    whole, one_player = [], []
    for deal in itertools.islice((deal for deal in deals if deal.tricks), REVIEWS):
        own = [number for number, turn in enumerate(deal.turns) if turn.seat == len(whole) % 4]
        whole.append(processor_ms(study, Record.of(deal), Match()))
        one_player.append(processor_ms(mistakes_among, Record.of(deal), own, Match()))
    report(f"Review, {preset}", whole)
    report(f"One player's moves, {preset}", one_player)


async def beside_reviews(reviewer: Reviewer) -> None:
    """Deals with and without reviews take turns, so that other work on the machine falls on both alike."""
    records = (Record.of(played(seed)) for seed in itertools.count(1000))
    quiet, busy = [], []
    for seed in range(DEALS):
        quiet.append(await timed(asyncio.to_thread(played, seed, Level.EXPERT)))
        two = itertools.islice(records, 2)  # their reviews outlast the deal
        reviewing = asyncio.gather(*(reviewer.study(record, Match()) for record in two))
        busy.append(await timed(asyncio.to_thread(played, seed, Level.EXPERT)))
        await reviewing
    report("Experts' deal, alone (baseline)", quiet)
    report("Experts' deal, beside a review", busy)


async def daily_deal() -> None:
    replies, pars = [], []
    for secret, number in itertools.product("ab", daily_deals.NUMBERS):
        day = Day(1, date(2026, 1, 1), secret, STANDARD, 0)
        deal = daily_deals.replied(day, number, daily_deals.record_of(day, number).replay())
        while not deal.over:
            began = time.perf_counter()
            deal = daily_deals.replied(day, number, play(deal, simple_move(view_of(deal, deal.to_move))))
            replies.append(1000 * (time.perf_counter() - began))
        pars.append(await timed(asyncio.to_thread(daily_deals.par, day, number)))
    report("Daily deal, replies to a move", replies)
    report("Daily deal, par", pars)


async def main() -> None:
    print("Kernel:", "compiled" if COMPILED else "interpreted")
    for preset in ("standard", "bangladesh"):
        reviews(preset)
    if "--reviews" in sys.argv:
        return
    reviewer = Reviewer()
    await beside_reviews(reviewer)
    await daily_deal()
    reviewer.close()


if __name__ == "__main__":
    asyncio.run(main())
