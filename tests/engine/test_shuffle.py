from collections import Counter
from itertools import pairwise

import pytest

from bot.engine import DECK, Malformed, new_seed, shuffled
from bot.engine.shuffle import Shuffle, commitment_to, salt_of

SEED = "29" * 32
SHUFFLES = 3200


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum(count * count for count in counts.values()) / expected - counts.total()


@pytest.mark.parametrize("varied", ["seed", "salt"])
def test_the_shuffle_is_uniform(varied):
    """Where each card lands, and which card follows it, each within four standard deviations of chance."""
    arguments = ((f"{n:064x}", "") if varied == "seed" else (SEED, str(n)) for n in range(SHUFFLES))
    decks = [sum(shuffled(*each), ()) for each in arguments]
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    assert chi_square(places, 32 * 32) == pytest.approx(992, abs=4 * 45)
    assert chi_square(neighbours, 32 * 31) == pytest.approx(961, abs=4 * 44)


def test_a_shuffle_deals_each_card_once_and_repeats():
    hands = shuffled(SEED, "mango")
    assert [len(hand) for hand in hands] == [8] * 4
    assert set(sum(hands, ())) == set(DECK)
    assert hands == shuffled(SEED, "mango") != shuffled(SEED, "Mango")


def test_seeds_are_256_fresh_bits():
    seeds = {new_seed() for _ in range(100)}
    assert len(seeds) == 100
    assert {len(bytes.fromhex(seed)) for seed in seeds} == {32}


def test_the_commitment_is_sha_256_of_the_seeds_text():
    assert commitment_to("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_changed_seed_salt_or_hand_is_caught():
    shuffle, hands = Shuffle(commitment_to(SEED).upper(), SEED, "7"), shuffled(SEED, "7")
    assert shuffle.keeps_commitment()
    assert shuffle.deals(hands)
    assert not shuffle._replace(seed="30" * 32).keeps_commitment()
    assert not shuffle._replace(salt="8").deals(hands)
    assert not shuffle.deals((hands[0][::-1], *hands[1:]))


def test_a_cut_leaves_the_host_nothing_to_choose():
    assert salt_of(123, []) == "123"
    assert salt_of(123, ["mango", "7up"]) == salt_of(456, ["mango", "7up"]) == "mango 7up"


@pytest.mark.parametrize("data", ["abc", {}, {"commitment": "a", "seed": "b", "salt": 7}])
def test_a_malformed_shuffle_names_its_keys(data):
    with pytest.raises(Malformed, match='"commitment", "seed" and "salt"'):
        Shuffle.from_json(data)
