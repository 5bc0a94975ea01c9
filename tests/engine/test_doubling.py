import pytest

from bot.engine import Phase
from bot.engine.referee import being_asked
from tests.engine.layout import WON, dealt, legal, refusal

CHOSEN = f"{WON}, trump 9H"


@pytest.mark.parametrize(
    ("calls", "asked", "call"),
    [
        ("", (1, 3), "double"),
        (", pass", (3,), "double"),
        (", pass, double", (0, 2), "redouble"),
        (", double, pass", (2,), "redouble"),
        (", double, pass, redouble", (1, 3), "set"),
    ],
)
def test_each_side_is_asked_in_turn_before_the_second_deal(calls, asked, call):
    deal = dealt(CHOSEN + calls, doubling="set")
    assert (deal.to_move, being_asked(deal), legal(deal)) == (asked[0], asked, {"pass", call})
    assert [len(hand) for hand in deal.hands] == [3, 4, 4, 4]


@pytest.mark.parametrize(
    ("doubling", "calls", "stake"),
    [
        ("off", "", 1),
        ("redouble", ", pass, pass", 1),
        ("redouble", ", double, pass, pass", 2),
        ("redouble", ", double, redouble", 4),
        ("set", ", double, redouble, pass, pass", 4),
        ("set", ", double, redouble, set", 6),
    ],
)
def test_the_calls_fix_the_stake(doubling, calls, stake):
    deal = dealt(CHOSEN + calls, doubling=doubling)
    assert (deal.phase, deal.stake, being_asked(deal)) == (Phase.TRICKS, stake, ())


@pytest.mark.parametrize(
    ("calls", "move", "reason"),
    [
        ("", "redouble", "You may only double or pass now."),
        (", double", "double", "You may only redouble or pass now."),
        (", double, redouble", "JD", "You may only call set or pass now."),
    ],
)
def test_refusals(calls, move, reason):
    assert refusal(dealt(CHOSEN + calls, doubling="set"), move) == reason
