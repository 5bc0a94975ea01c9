import pytest

from tests.deals import after
from tests.engine.layout import dealt, legal, refusal, swapped

# Seat 0 holds the king and queen of hearts. In each of these it is to play, and trump is up.
WON_THE_REVEAL_TRICK = "JS, reveal, 8D, QS, 7S"
WON_ONLY_BEFORE = "JS, 8D, QS, 7S, 9S, reveal, 7H, KS, 8S, JC, KC, 7C"
WON_NOTHING = "JS, reveal, 7H, QS, 7S, JC, KC, 7C"
DEFENDER_HOLDS_IT = swapped("KH AH", "QH 8D")  # seat 1


def hearts(play, bid=16, **more):
    return dealt(f"{bid}, pass, pass, pass, trump 9H, {play}", **more)


@pytest.mark.parametrize(
    ("when", "allowed"),
    [
        ("off", [False, False, False]),
        ("since_reveal", [True, False, False]),
        ("after_trick", [True, True, False]),
        ("any_time", [True, True, True]),
    ],
)
def test_when_it_may_be_declared(when, allowed):
    plays = (WON_THE_REVEAL_TRICK, WON_ONLY_BEFORE, WON_NOTHING)
    assert ["pair" in legal(hearts(play, pair=when)) for play in plays] == allowed


def test_a_side_that_led_the_trick_needs_none_won():
    assert "pair" in legal(hearts("JS, reveal, 7H", hands=swapped("KH TH", "QH 8H")))


@pytest.mark.parametrize(("bid", "limits", "target"), [(16, False, 12), (18, True, 16), (22, True, 18)])
def test_the_declarers_pair_lowers_the_target_and_the_turn_goes_on(bid, limits, target):
    deal = hearts(f"{WON_THE_REVEAL_TRICK}, pair", bid, pair_limits=limits)
    assert (deal.bid, deal.target, deal.pair, deal.to_move) == (bid, target, 0, 0)


@pytest.mark.parametrize(("bid", "limits", "target"), [(16, False, 20), (27, False, 31), (27, True, 28)])
def test_the_defenders_pair_raises_it(bid, limits, target):
    assert hearts("JS, reveal, 7H, QS, 7S, pair", bid, hands=DEFENDER_HOLDS_IT, pair_limits=limits).target == target


def test_both_cards_must_still_be_held():
    deal = after(hearts(WON_THE_REVEAL_TRICK), "KH, 7H, 8H, 7C")
    assert refusal(deal, "pair") == "To declare the pair you must hold both the king and the queen of trump."


@pytest.mark.parametrize(
    ("when", "play", "reason"),
    [
        ("off", WON_THE_REVEAL_TRICK, "This table does not play the pair."),
        ("any_time", "JS, 8D, QS, 7S", "The pair can be declared only once trump is revealed."),
        ("any_time", f"{WON_NOTHING}, pair", "The pair has already been declared."),
        ("since_reveal", WON_ONLY_BEFORE, "Your side must win a trick since the reveal before you declare the pair."),
        ("after_trick", WON_NOTHING, "Your side must win or lead a trick before you declare the pair."),
    ],
)
def test_refusals(when, play, reason):
    assert refusal(hearts(play, pair=when), "pair") == reason
