import pytest

from bot.engine import Match, Phase, Result, VoidReason, result_of
from bot.engine.rules import SWITCHES
from tests.engine.layout import PLAY, dealt, played


def test_the_last_trick_is_worth_one_more():
    assert played(16).points == (23, 6)
    assert played(16, last_trick_point=False).points == (23, 5)


def test_reaching_the_target_exactly_makes_it():
    assert result_of(played(23)) == Result(made=True, winners=0, score=(1, 0))
    assert result_of(played(24)) == Result(made=False, winners=1, score=(-1, 1))


def test_the_defenders_score_can_stand_still():
    assert result_of(played(24, scoring="declarers_only")).score == (-1, 0)


def test_the_stake_multiplies_the_score():
    assert result_of(played(23, ", double, pass, pass", doubling="set")).score == (2, 0)
    assert result_of(played(24, ", double, redouble, set", doubling="set")).score == (-6, 6)


@pytest.mark.parametrize(("bid", "won", "lost"), [(19, 1, 2), (20, 2, 3), (24, 2, 3), (25, 3, 4)])
def test_stepped_stakes_rise_with_the_bid_and_not_the_target(bid, won, lost):
    deal = played(bid, stakes="stepped")
    assert result_of(deal.changed(target=bid - 4)).score == (won, 0)
    assert result_of(deal.changed(target=bid + 5)).score == (-lost, lost)


def ended(bid, points, winner=None, **switches):
    """The layout's deal with other points for its declarers, and perhaps every trick to one seat."""
    deal = played(bid, **switches)
    tricks = deal.tricks if winner is None else tuple(trick._replace(winner=winner) for trick in deal.tricks)
    return deal.changed(points=(points, 29 - points), tricks=tricks)


@pytest.mark.parametrize(
    ("bid", "points", "winner", "routs_in"),
    [
        (16, 29, 2, {"all_tricks", "both"}),
        (16, 29, None, set()),  # every point is not every trick
        (16, 0, 1, {"all_tricks", "under_half", "both"}),
        (17, 8, None, {"under_half", "both"}),
        (16, 8, None, set()),
    ],
)
def test_a_rout_counts_twice_and_never_more(bid, points, winner, routs_in):
    for routs in SWITCHES["routs"]:
        result = result_of(ended(bid, points, winner, routs=routs))
        assert (result.rout, abs(result.score[0])) == ((True, 2) if routs in routs_in else (False, 1))


def test_all_the_tricks_are_no_rout_for_a_side_that_still_fails():
    assert result_of(ended(28, 29, 0, routs="both").changed(target=32)).score == (-1, 1)


def test_the_step_the_rout_and_the_stake_multiply():
    assert result_of(ended(25, 3, stakes="stepped", routs="both").changed(stake=6)).score == (-48, 48)


def test_the_second_side_can_declare():
    assert result_of(dealt(f"pass, 16, pass, pass, trump C, {PLAY}", trump_choice="suit")).score == (1, -1)


def test_a_deal_whose_trump_stays_hidden_can_be_void():
    deal = played(16, unrevealed="void")
    assert (deal.phase, deal.void_reason, result_of(deal)) == (Phase.VOID, VoidReason.UNREVEALED, None)


def test_a_match_adds_up_its_deals():
    assert Match(6, (2, 3)).after(result_of(played(24))).after(None) == Match(6, (1, 4))


@pytest.mark.parametrize(
    ("goal", "score", "winners"),
    [
        (6, (5, -5), None),
        (6, (6, 2), 0),
        (6, (0, 8), 1),
        (6, (-6, 0), 1),
        (3, (1, -3), 0),
        (1, (0, 0), None),
        (1, (-1, 0), 1),
    ],
)
def test_a_match_is_won_by_rising_or_by_the_others_fall(goal, score, winners):
    assert Match(goal, score).winners == winners
