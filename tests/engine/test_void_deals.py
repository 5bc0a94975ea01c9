import pytest

from bot.engine import VoidReason
from tests.engine.layout import WON, dealt, swapped

NO_HEARTS_IN_DEFENCE = swapped("AH TS", "7H KS")


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        (swapped("JS 7S", "9S QD", "JH 8C", "9H 7C"), VoidReason.NO_POINTS),
        (swapped("JD 7S", "9D QD", "AH 8C"), VoidReason.NO_POINTS),
        (swapped("TS 7S", "TH QD", "AC 8C"), None),  # the third bidder's cards do not matter
    ],
)
def test_no_points_in_the_first_two_bidders_cards(hands, reason):
    assert dealt("", hands, void_deals=True).void_reason == reason
    assert not dealt("", hands).over


@pytest.mark.parametrize(
    ("hands", "reason"),
    [(swapped("JD KH", "JC QH"), VoidReason.FOUR_JACKS), (swapped("TD QH"), VoidReason.BLANK_HAND), (swapped(), None)],
)
def test_a_freak_hand_is_found_after_the_second_deal_and_counts_the_face_down_card(hands, reason):
    assert dealt(f"{WON}, trump JH", hands, freak_hands=True, second_bid=True).void_reason == reason
    assert not dealt(f"{WON}, trump JH", hands, freak_hands=True, doubling="set").over
    assert not dealt(f"{WON}, trump JH", hands).over


def test_no_trump_card_among_the_defenders():
    assert dealt(f"{WON}, trump 9H", NO_HEARTS_IN_DEFENCE, void_deals=True).void_reason is VoidReason.NO_TRUMPS
    assert not dealt(f"{WON}, trump 9H", NO_HEARTS_IN_DEFENCE).over
    assert not dealt(f"{WON}, trump 9H", void_deals=True).over
    assert not dealt(f"{WON}, trump none", NO_HEARTS_IN_DEFENCE, void_deals=True, no_trump=True).over
