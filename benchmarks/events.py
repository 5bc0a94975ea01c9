"""Events: how long pairing takes, how often each format finds the strongest, and opening a round of 32 tables."""

import argparse
import asyncio
import math
import time
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.load.meters import Watch, spread
from benchmarks.load.stage import make_lifelike, staged
from bot.ai import Level, choose
from bot.engine import STANDARD, new_deal, play, result_of, shuffled, view_of
from bot.features.events import rounds
from bot.features.events.event import MOST_PEOPLE, MOST_ROUNDS, Entrant, Event, Format, Plan, Seats
from bot.features.events.event_tables import Opened, TableReport
from bot.features.events.standings import standings
from bot.people import Person
from bot.tables.displays import Place
from bot.tables.spec import Options
from standin import Party, until
from standin.interactions import ANSWER_SECONDS
from standin.members import Member

FIELD, ROUNDS, DEALS = 16, 4, 4
_BYSTANDERS = 8  # tables in other servers, each tapping twice a second


def _entered(kind: Format, duplicate: bool, people: int, count: int) -> Event:
    plan = Plan("", "", kind, duplicate, count, Options(deals=DEALS))
    entrants = tuple(Entrant(number // 2 * 2 if kind is Format.PAIRS else number) for number in range(people))
    return Event(0, Place(0, 0), "en", plan, 0, entrants=entrants, people={n: Person(n, "", "") for n in range(people)})


def _with_reports(event: Event, reports: list[TableReport]) -> Event:
    return rounds.collect(event, 1, {number: Opened(0, 0, each) for number, each in enumerate(reports, 1)}, 0)


def pairing() -> None:
    print(f"Pairing {MOST_PEOPLE} players, the slowest of {MOST_ROUNDS} rounds (the first imports the library)")
    for kind in Format:
        event, rng, slowest = _entered(kind, False, MOST_PEOPLE, MOST_ROUNDS), Random(29), 0.0
        while not event.over:
            began = time.process_time()
            event = rounds.next_round(event, 1, rng)
            slowest = max(slowest, time.process_time() - began)
            event = _with_reports(event, [TableReport((rng.choice((-1, 1)),)) for _table in event.rounds[-1]])
        print(f"  {kind}: {1000 * slowest:.0f} ms of processor time")


@cache
def _played(board: int, strong: tuple[bool, ...]) -> tuple[int, int] | None:
    """Net game points and card points, with the normal computer in the strong seats and the easy one in the others."""
    deal = new_deal(STANDARD, board % 4, shuffled(str(board)))
    while not deal.over:
        level = Level.NORMAL if strong[deal.to_move] else Level.EASY
        deal = play(deal, choose(view_of(deal, deal.to_move), level, seed=board))
    result = result_of(deal)
    return result and (result.score[0] - result.score[1], deal.points[0] - deal.points[1])


def _report(seats: Seats, best: set[int], boards: Random, duplicate: bool) -> TableReport:
    nets, cards = [], 0
    while len(nets) < DEALS or (not duplicate and sum(nets) == 0):
        outcome = _played(boards.randrange(2000), tuple(number in best for number in seats))
        if outcome or duplicate:
            net, taken = outcome or (0, 0)
            nets, cards = [*nets, net], cards + taken
    return TableReport(tuple(nets), cards)


def fairness(count: int) -> None:
    print(f"First place for the strongest, in {count} events of {FIELD} players, {ROUNDS} rounds of {DEALS} deals")
    print("  The strongest player or pair is the normal computer, and all the others are the easy one.")
    for kind in Format:
        best = {0, 1} if kind is Format.PAIRS else {0}
        for duplicate in (False, True):
            firsts = shared = 0.0
            for seed in range(count):
                event, rng = _entered(kind, duplicate, FIELD, ROUNDS), Random(seed)
                while not event.over:
                    event, same = rounds.next_round(event, 1, rng), rng.random()
                    tables = ((table.seats, Random(same if duplicate else rng.random())) for table in event.rounds[-1])
                    event = _with_reports(event, [_report(seats, best, boards, duplicate) for seats, boards in tables])
                top = [line.team for line in standings(event) if line.place == 1]
                firsts, shared = firsts + (0 in top) / len(top), shared + (len(top) > 1)
            share = firsts / count
            margin = 1.96 * math.sqrt(share * (1 - share) / count)
            print(
                f"  {kind}{', duplicate' * duplicate}: {share:.0%} ± {margin:.0%}"
                f" (by chance {len(best) / FIELD:.0%}); shared in {shared / count:.1%}",
                flush=True,
            )


async def opening(duplicate: bool) -> None:
    print(f"Opening a round in 32 {'private' if duplicate else 'public'} threads, on a simulated Discord")
    async with staged(Path.cwd()) as (discord, bot):
        world = discord.world
        channel = world.add_channel(world.add_server())
        organiser = Party(channel, [Member(world, channel.server, admin=True)])
        others = [Party.gather(world, world.add_server(), 4) for _ in range(_BYSTANDERS)]
        await bot.start()
        await until(lambda: world.commands)
        await organiser.host.command(channel, "/29event create", duplicate=duplicate)
        await organiser.press(organiser.host, "post")
        for _ in range(MOST_PEOPLE):
            await organiser.press(Member(world, channel.server), "join")
        await bot.stop()
        make_lifelike(discord, bot)
        await bot.start()
        for party in others:
            await party.start_match()

        async def keep_tapping(party: Party) -> None:
            while await party.move():  # noqa: ASYNC110 - a player thinking
                await asyncio.sleep(0.5)

        def dealt() -> int:
            threads = (each for each in world.channels.values() if each.parent is channel)
            return sum(any(message.control("hand") for message in each.messages.values()) for each in threads)

        tapping = [asyncio.create_task(keep_tapping(party)) for party in others]
        await asyncio.sleep(2)
        watch = Watch(discord, [bot.pid])
        await asyncio.sleep(10)
        before = watch.stop()
        watch = Watch(discord, [bot.pid])
        await organiser.press(organiser.host, "start")
        await until(lambda: dealt() == MOST_PEOPLE // 4, 120)
        window = watch.stop()
        await asyncio.sleep(ANSWER_SECONDS)  # for the last taps to be answered
        print(f"  other tables, before: {spread(before.interactions)}")
        for task in tapping:
            task.cancel()
        print(f"  other tables, meanwhile: {spread(window.interactions)}")
        print(
            f"  all dealt in {window.spent.wall:.1f} s; busiest second: {window.busiest_second} requests; "
            f"{sum(call.status == 429 for call in window.calls)} answers of 429"
        )
        print(f"  {window.spent}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["pairing", "fairness", "opening"])
    parser.add_argument("--events", type=int, default=200)
    asked = parser.parse_args()
    if asked.only in (None, "pairing"):
        pairing()
    if asked.only in (None, "fairness"):
        fairness(asked.events)
    for duplicate in (False, True) if asked.only in (None, "opening") else ():
        asyncio.run(opening(duplicate))


if __name__ == "__main__":
    main()
