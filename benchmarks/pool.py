"""Play now, simulated with the real matching function, beside first come, first served."""

import heapq
import random
import time
from collections.abc import Callable
from itertools import count
from statistics import mean, median
from typing import NamedTuple

from bot.features.pool import terms
from bot.features.pool.matching import Seating, Seeker, SeekingParty, full_tables, fullest_table

ARRIVALS = 4000
SERVERS = 20
PRESETS = (None,) * 6 + ("standard",) * 2 + ("bangladesh", "twenty_eight")
IN_PAIRS, MEET_STRANGERS = 0.15, 0.8
PATIENCE_SECONDS = 120  # the median, of a log-normal: a player takes computers then, or gives up if none are offered

Seat = Callable[[Seating], Seating]


class Outcome(NamedTuple):
    """Over all who came."""

    median_wait: float
    gave_up: float
    four_people: float  # of the tables
    gap: float  # between the sides' mean ratings, at tables of four


def in_order_of_arrival(seating: Seating) -> Seating:
    """The baseline: the same people, with partners as they came."""
    parties = sorted(seating.parties, key=lambda each: (len(each.seekers) == 1, each.since))
    first, second, third, fourth = (each for party in parties for each in party.seekers)
    return seating._replace(seats=(first, third, second, fourth))


def party_at(now: float, ids: "count[int]", rng: random.Random) -> SeekingParty:
    ratings = [round(rng.gauss(1000, 150)) for _ in range(1 + (rng.random() < IN_PAIRS))]
    seekers = tuple(Seeker(next(ids), each, each) for each in ratings)
    return SeekingParty(seekers, now, 2 + rng.randrange(SERVERS), rng.choice(PRESETS), rng.random() < MEET_STRANGERS)


def simulate(an_hour: float, offer_seconds: float, seat: Seat) -> Outcome:
    rng, ids, now = random.Random(29), count(1), 0.0
    events: list[tuple[float, bool, SeekingParty]] = []  # when, whether it is an arrival, and whose
    for _ in range(ARRIVALS):
        now += rng.expovariate(an_hour / 3600)
        party, patience = party_at(now, ids, rng), PATIENCE_SECONDS * rng.lognormvariate(0, 1)
        events += [(now, True, party), (now + min(patience, terms.PLACE_SECONDS), False, party)]
    heapq.heapify(events)
    waiting: set[SeekingParty] = set()
    waits, tables, gave_up = [], [], 0
    while events:
        now, arrives, party = heapq.heappop(events)
        started = []
        if arrives:
            waiting.add(party)
            started = [seat(each) for each in full_tables(waiting)]
        elif party in waiting and now - party.since >= offer_seconds:
            started = [fullest_table(party, waiting - {party})]
        elif party in waiting:
            waiting.remove(party)
            gave_up += 1
        for table in started:
            waiting -= set(table.parties)
            waits += [now - each.since for each in table.parties]
        tables += started
    full = [[each.rating for each in table.seats if each] for table in tables if all(table.seats)]
    gaps = [abs(a + c - b - d) / 2 for a, b, c, d in full]
    return Outcome(median(waits), gave_up / ARRIVALS, len(full) / len(tables), mean(gaps or [0]))


def main() -> None:
    print("arrivals an hour, offer after: median wait, gave up, tables of four, rating gap (first come, first served)")
    for an_hour in (2, 10, 100, 1000):
        for offer in (30, terms.OFFER_SECONDS, 120):
            ours, baseline = (simulate(an_hour, offer, seat) for seat in (lambda each: each, in_order_of_arrival))
            shares = f"{ours.gave_up:4.0%} {ours.four_people:4.0%}"
            print(f"{an_hour:5} {offer:4} s: {ours.median_wait:4.0f} s {shares} {ours.gap:4.0f} ({baseline.gap:.0f})")
    rng, ids = random.Random(29), count(1)
    crowd, times = [party_at(each, ids, rng) for each in range(1000)], []
    for _ in range(9):
        began = time.process_time()
        made = len(full_tables(crowd))
        times.append(time.process_time() - began)
    print(f"A round of 1,000 waiting parties: {1000 * median(times):.0f} ms of processor time, for {made} tables")


if __name__ == "__main__":
    main()
