import random
from collections import Counter

import pytest

from bot.ai.expert import weights
from bot.ai.kernel import COMPILED, bits
from bot.ai.kernel.encoding import SUITS, word_of
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.random_stream import RandomStream
from bot.ai.kernel.sampler import Sampler
from bot.ai.kernel.tuning import Tuning
from bot.engine import STANDARD, Suit, new_deal, view_of
from tests.deals import after, cards, positions

pytestmark = pytest.mark.skipif(not COMPILED, reason="thousands of samples take too long without a compiler")

HANDS = ["JS 9S 7H 8D AS KH QD 7C", "JH 9H AH 7S TH QH 8H 8S", "JD 9D TS 8C AD KS QS KC", "JC 9C AC 7D TC QC TD KD"]
DEAL = new_deal(STANDARD, 3, [cards(hand) for hand in HANDS])


def sampler_for(deal):
    return Sampler(evidence_of(view_of(deal, deal.to_move)), Policy(weights.load()), RandomStream(1), Tuning())


def beliefs(deal, question):
    """How much of the sampled weight gives each answer."""
    sampler, weight = sampler_for(deal), Counter()
    for _ in range(20000):
        if fit := sampler.attempt():
            weight[question(sampler)] += fit
    return Counter({answer: each / weight.total() for answer, each in weight.items()})


def test_the_true_deal_fits_the_evidence_and_so_does_a_sampled_one():
    rng = random.Random(3)
    for _ in range(60):
        for deal in positions(rng):
            if deal.over:
                continue
            evidence = evidence_of(view_of(deal, deal.to_move))
            for seat, dealt in enumerate(deal.dealt):
                assert not evidence.held[seat] & ~word_of(dealt)
                assert not evidence.barred[seat] & word_of(deal.hands[seat]) & ~evidence.held[seat]
            sampler = sampler_for(deal)
            assert any(sampler.attempt() for _ in range(20000))
            assert (sampler.world.seat, tuple(sampler.world.points)) == (deal.to_move, deal.points)
            assert sum(sampler.hands) == 2**32 - 1
            assert [hand.bit_count() for hand in sampler.hands] == [8] * 4


def test_a_player_who_did_not_follow_is_dealt_none_of_the_suit():
    deal = after(DEAL, "16, pass, pass, pass, trump 9S, 8D, 7S")
    assert beliefs(deal, lambda sampler: bits.holding(sampler.hands[1], SUITS[Suit.DIAMONDS])) == {0: 1}


def test_the_suit_that_the_declarer_led_is_not_taken_for_trump():
    deal = after(DEAL, "16, pass, pass, pass, trump 9S, 8D")
    trumps = beliefs(deal, lambda sampler: sampler.world.trump)
    assert trumps[SUITS[Suit.DIAMONDS]] < 0.01
    assert trumps[SUITS[Suit.HEARTS]] < min(trumps[SUITS[Suit.SPADES]], trumps[SUITS[Suit.CLUBS]])  # it holds six


def test_a_player_who_bid_on_is_credited_with_a_longer_suit_than_one_who_passed():
    def longest(moves):
        lengths = beliefs(
            after(DEAL, moves), lambda sampler: max(bits.count(sampler.hands[1] & bits.suit(suit)) for suit in range(4))
        )
        return sum(length * weight for length, weight in lengths.items())

    assert longest("17, 18") > longest("17, pass") + 0.1
