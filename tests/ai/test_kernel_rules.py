import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ai.kernel import codes
from bot.ai.kernel.encoding import code_of, position_of, word_of
from bot.engine import legal_moves, result_of
from tests.deals import positions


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
