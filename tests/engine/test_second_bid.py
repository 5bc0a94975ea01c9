import pytest

from bot.engine import Phase, result_of
from bot.engine.referee import being_asked
from tests.engine.layout import WON, dealt, legal, played, refusal


def asked(moves="", auction=WON, **switches):
    return dealt(f"{auction}, trump 9H,{moves}", second_bid=True, **switches)


def test_the_declarer_and_then_the_partner_are_asked_on_eight_cards():
    assert [len(hand) for hand in asked().hands] == [7, 8, 8, 8]
    assert legal(asked()) == {"pass", "24", "25", "26", "27", "28"}
    assert [being_asked(asked(moves)) for moves in ("", "pass", "pass, pass")] == [(0, 2), (2,), ()]


def test_a_second_bid_must_raise():
    assert legal(asked("26")) == legal(asked(auction="26, pass, pass, pass")) == {"pass", "27", "28"}


def test_a_partners_bid_leaves_the_declarer_and_the_trump():
    deal = asked("24, 25")
    assert (deal.phase, deal.declarer, str(deal.trump_card), deal.bid, deal.target) == (Phase.TRICKS, 0, "9H", 25, 25)


def test_nobody_is_asked_at_28_or_after_a_double():
    assert asked("28").phase is asked(auction="28, pass, pass, pass").phase is Phase.TRICKS
    assert asked("double, pass, pass", doubling="set").phase is Phase.TRICKS
    assert asked("pass, pass", doubling="set").phase is Phase.SECOND_BID


def test_a_single_hand_is_offered_afterwards():
    assert asked("24, pass", single_hand=True).phase is Phase.SINGLE_HAND


def test_the_new_bid_sets_the_stakes():
    assert result_of(played(16, ", pass, 25", second_bid=True, stakes="stepped")).score == (-4, 4)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("23", "You may only raise the bid to 24 or more, or pass."),
        ("JS", "You may only raise the bid to 24 or more, or pass."),
        ("29", "No bid can be higher than 28."),
    ],
)
def test_refusals(move, reason):
    assert refusal(asked(), move) == reason
