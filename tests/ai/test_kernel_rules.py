import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.kernel import codes
from bot.ai.kernel.encoding import code_of, position_of, word_of
from bot.ai.kernel.features import Features
from bot.engine import Rules, VoidReason, legal_moves, result_of
from tests.deals import exchanged, find, positions

NO_PAIR_OR_HIGH_BID = (1 << codes.BID + 20) - 1 - (1 << codes.PAIR)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_the_kernel_agrees_with_the_engine_at_every_move_under_any_rules(seed):
    deals = positions(random.Random(seed))
    deal = next(deals)
    position = position_of(deal)
    for following in deals:
        assert not position.over()
        assert (position.seat, position.legal()) == (deal.to_move, word_of(legal_moves(deal)))
        position.play(code_of(following.turns[-1].move))
        deal = following
        assert (tuple(position.points), position.target, position.stake) == (deal.points, deal.target, deal.stake)
    result = result_of(deal)
    assert position.over()
    assert position.outcome() == (codes.VOID if result is None else codes.MADE if result.made else codes.FAILED)
    assert result is None or position.worth(position.outcome()) == abs(result.score[deal.declarer % 2])


@pytest.mark.parametrize("reason", [VoidReason.FOUR_JACKS, VoidReason.BLANK_HAND])
def test_the_kernel_throws_in_a_freak_hand(reason):
    deal = find(random.Random(1), lambda deal: deal.void_reason is reason, Rules(freak_hands=True))
    assert position_of(deal).outcome() == codes.VOID


@pytest.mark.parametrize("made", [True, False])
def test_the_kernel_counts_all_eight_tricks_twice(made):
    def swept(deal):
        return (result := result_of(deal)) and result.rout and result.made == made

    position = position_of(find(random.Random(2), swept, Rules(routs="all_tricks", pair="since_reveal")))
    assert position.worth(position.outcome()) == 2


def test_the_policy_sees_nothing_that_its_seat_cannot():
    def rows(deal):
        features = Features()
        features.describe(position_of(deal), word_of(legal_moves(deal)) & NO_PAIR_OR_HIGH_BID)
        return features.rows[: features.used]

    rng, changed = random.Random(1), 0
    for _ in range(12):
        for deal in list(positions(rng))[:-1:3]:
            other = exchanged(rng, deal, deal.to_move, swaps=2)
            if legal_moves(other) == legal_moves(deal):
                changed += other.dealt != deal.dealt
                assert rows(other) == rows(deal)
    assert changed > 50
