import pytest

from tests.engine.layout import WON, dealt, legal, refusal, swapped

HEARTS = f"{WON}, trump 9H"


def test_the_dealers_left_leads_whoever_declares():
    assert dealt("pass, pass, 16, pass, trump TS").to_move == 0


def test_a_player_follows_suit_if_able():
    assert legal(dealt(f"{HEARTS}, JS, 8D")) == {"TS", "KS", "QS"}


def test_the_highest_of_the_suit_led_takes_the_points_and_the_lead():
    deal = dealt(f"{HEARTS}, 7D, 9D, AC, TD")
    assert (deal.tricks[0].winner, deal.to_move, deal.points) == (1, 1, (0, 4))


def test_the_face_down_card_does_not_count_for_following_suit():
    deal = dealt(f"{WON}, trump seventh, JS, 8D, QS, 7S, QH, AH, 8H, 7C, JD, KC, QD", seventh_card=True)
    assert legal(deal) == {"reveal", "9S", "AS", "JH", "9H", "KH"}


@pytest.mark.parametrize(
    ("ban", "binds_declarer", "binds_others"),
    [("declarer", True, False), ("everyone", True, True), ("nobody", False, False)],
)
def test_whom_the_ban_on_leading_hidden_trump_binds(ban, binds_declarer, binds_others):
    assert ("JH" not in legal(dealt(HEARTS, lead_ban=ban))) == binds_declarer
    assert ("AH" not in legal(dealt(f"{HEARTS}, 7D, 9D, AC, TD", lead_ban=ban))) == binds_others


def test_the_ban_ends_with_the_reveal():
    assert {"JH", "9H"} <= legal(dealt(f"{HEARTS}, JS, reveal, 8D, QS, 7S"))


def test_a_hand_of_nothing_but_trumps_may_lead_one():
    deal = dealt(HEARTS, swapped("JS AH", "9S 7H", "AS TH", "7D 8H"))
    assert legal(deal) == {"JH", "AH", "TH", "KH", "QH", "8H", "7H"}


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "17", "The play has begun: play a card."),
        ("", "9H", "The face-down card cannot be played until it is turned up."),
        ("", "JD", "You do not hold that card."),
        (", JS", "9H", "You do not hold that card."),  # the same words as for any other card, or they would tell
        ("", "JH", "Trump may not be led before the reveal, unless you hold nothing else."),
        (", JS, 8D", "AC", "You hold a spade, so you must play one."),
        (", 7D", "JC", "You hold a diamond, so you must play one."),
        (", 7D, 9D, QS, TD, AH", "AC", "You hold a heart, so you must play one."),
        (", 7D, 9D, QS, TD, JC", "TS", "You hold a club, so you must play one."),
    ],
)
def test_refusals(moves, move, reason):
    assert refusal(dealt(HEARTS + moves), move) == reason


def test_no_move_follows_the_end():
    assert refusal(dealt("pass, pass, pass, pass"), "16") == "This deal is over."
