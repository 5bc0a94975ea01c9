"""Seeded properties of the pairings, for every size of field."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.features.events.pairing import mixer, swiss
from bot.people import Person
from tests.events.test_screens import stages


def mixed(size, rounds):
    rng, past = Random(size), []
    for _ in range(rounds):
        tables = mixer(range(size), past, rng)
        past += tables
        yield tables, past


def swiss_rounds(size, rounds, seed=0):
    rng, scores, past = Random(size + seed), dict.fromkeys(range(size), 0), []
    for _ in range(rounds):
        meetings = swiss(scores, past, rng)
        yield meetings, list(past), dict(scores)
        past += meetings
        for meeting in meetings:
            if (winner := rng.choice(meeting)) is not None:
                scores[winner] += 1


def twos(past, *seat_pairs):
    found = ((seats[one], seats[other]) for seats in past for one, other in seat_pairs)
    return Counter(frozenset(each) for each in found if None not in each)


def all_matchings(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in all_matchings([each for each in teams[1:] if each != other]):
            yield [(teams[0], other), *rest]


@pytest.mark.parametrize("sizes", [range(1, 33), range(33, 129)], ids=["small", "large"])
def test_a_mixer_seats_everyone_with_a_new_partner_and_shares_out_the_computers(sizes):
    for size in sizes:
        rounds = min(size - 1, 3) if size < 8 else 2 if size > 32 else 4
        for tables, past in mixed(size, rounds or 1):
            assert sorted(each for seats in tables for each in seats if each is not None) == list(range(size))
            assert all(None not in seats for seats in tables[:-1])
            assert tables[-1].count(None) == -size % 4
            assert set(twos(past, (0, 2), (1, 3)).values()) <= {1}, size
            drawn = Counter(each for seats in past if None in seats for each in seats)
            assert max(drawn[each] for each in range(size)) - min(drawn[each] for each in range(size)) <= 1
        opponents = twos(past, (0, 1), (0, 3), (2, 1), (2, 3))
        assert max(opponents.values(), default=0) <= (3 if size < 12 else 2 if size < 28 else 1), size


@pytest.mark.parametrize("size", [12, 14, 21, 127])
def test_the_longest_mixer_repeats_no_partner(size):
    *_, (_tables, past) = mixed(size, 9)
    assert set(twos(past, (0, 2), (1, 3)).values()) == {1}


def test_a_swiss_has_no_rematch_and_gives_nobody_computers_twice():
    for size in range(1, 65):
        for meetings, past, _scores in swiss_rounds(size, max(1, min(size - 1, 4 if size < 25 else 2))):
            assert sorted(each for meeting in meetings for each in meeting if each is not None) == list(range(size))
            assert [other for _one, other in meetings].count(None) == size % 2
            assert set(Counter(map(frozenset, past + meetings)).values()) == {1}, size


@pytest.mark.parametrize("size", [4, 6, 8])
def test_a_swiss_round_is_as_close_in_score_as_any_with_as_few_rematches(size):
    for meetings, past, scores in swiss_rounds(size, 9):
        met = Counter(map(frozenset, past))

        def cost(matching, met=met, scores=scores):
            return sum(met[frozenset(each)] for each in matching), sum(
                (scores[a] - scores[b]) ** 2 for a, b in matching
            )

        best = min(map(cost, all_matchings(list(range(size)))))
        assert cost(meetings)[0] == best[0]
        assert len(past) > size // 2 or cost(meetings) == best  # later, a closer round may be given up for the next


def test_six_pairs_can_play_five_rounds_without_a_rematch():
    """Three careless rounds leave two triangles, and then a rematch is forced."""
    for seed in range(20):
        *_, (meetings, past, _scores) = swiss_rounds(6, 5, seed)
        assert set(map(frozenset, past + meetings)) == set(map(frozenset, combinations(range(6), 2)))


def test_the_odd_pair_is_the_lowest_that_has_not_met_computers():
    assert swiss({0: 2, 1: 2, 2: 1, 3: 1, 4: 0}, [], Random(1))[-1] == (4, None)
    assert swiss({0: 2, 1: 1, 2: 0}, [(2, None)], Random(1))[-1] == (1, None)


@pytest.mark.parametrize(("people", "planned", "played"), [(6, 4, 3), (6, 3, 3), (8, 4, 4), (10, 9, 5)])
def test_no_pair_draws_the_computers_twice(people, planned, played):
    *_, last = stages([Person(number, "", "") for number in range(people)], planned, absent=False)
    drawn = Counter(each for tables in last.rounds for table in tables if None in table.seats for each in table.seats)
    assert (len(last.rounds), {drawn[each] for each in range(people)}) == (played, {people // 2 % 2})
