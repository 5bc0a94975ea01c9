import pytest

from bot.engine import Match, Phase, Result, VoidReason, result_of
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
