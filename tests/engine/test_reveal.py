import random

import pytest

from bot.engine import STANDARD, parse_card
from tests.deals import after, find
from tests.engine.layout import WON, dealt, legal, refusal, swapped

HEARTS = f"{WON}, trump 9H"
SEAT_1 = {"JD", "9D", "AD", "8D", "AH", "7H", "JC", "9C"}
TWO_WITHOUT_SPADES = swapped("TS TD", "KS KD", "QS QD")  # seats 1 and 2


def test_a_player_who_cannot_follow_may_discard_or_ask():
    assert legal(dealt(f"{HEARTS}, JS")) == {"reveal", *SEAT_1}
    assert legal(dealt(f"{HEARTS}, JS", must_ask=True)) == {"reveal"}


def test_the_card_returns_to_the_declarer_and_the_asker_plays_on():
    deal = dealt(f"{HEARTS}, JS, reveal")
    assert parse_card("9H") in deal.hands[0]
    assert (deal.to_move, legal(deal)) == (1, SEAT_1)


def test_a_trump_wins_only_after_the_reveal():
    assert dealt(f"{HEARTS}, JS, 7H, QS, 7S").tricks[0].winner == 0
    assert dealt(f"{HEARTS}, JS, reveal, 7H, QS, 7S").tricks[0].winner == 1
    assert dealt(f"{HEARTS}, JS, reveal, 8D, QS, 7S, 9S, 7H, KS, 8S").tricks[1].winner == 1


@pytest.mark.parametrize(("early_trumps", "on_reveal", "winner"), [(False, 0, 2), (True, 1, 1)])
def test_a_trump_discarded_earlier_in_the_reveal_trick(early_trumps, on_reveal, winner):
    deal = dealt(f"{HEARTS}, JS, AH, reveal", TWO_WITHOUT_SPADES, early_trumps=early_trumps)
    assert deal.trick.winner == on_reveal
    assert after(deal, "8H, 7S").tricks[0].winner == winner


def test_when_trump_was_led_its_highest_card_wins_whenever_the_reveal_came():
    assert dealt(f"{HEARTS}, QH, AH, 8H, reveal, 7C", lead_ban="nobody").tricks[0].winner == 1


def test_the_declarer_who_asks_must_follow_with_the_card_turned_up():
    moves = f"{WON}, trump seventh, JS, 8D, QS, 7S, QH, AH, 8H, 7C, JD, KC, QD, reveal"
    assert legal(dealt(moves, seventh_card=True)) == {"7D"}


def test_a_last_card_face_down_must_be_revealed():
    deal = find(random.Random(1), lambda deal: not deal.over and not deal.hands[deal.to_move], STANDARD)
    assert (deal.to_move, legal(deal)) == (deal.declarer, {"reveal"})
    assert legal(after(deal, "reveal")) == {str(deal.trump_card)}


@pytest.mark.parametrize(
    ("duty", "discard", "cards"),
    [
        ("trump", "7H", {"AH", "8H"}),
        ("overtrump", "TH", {"AH"}),
        ("overtrump", "8D", {"AH", "8H"}),  # the partner is winning
    ],
)
def test_the_askers_duty(duty, discard, cards):
    hands = swapped("TS TD", "KS KD", "QS QD", "AH TH")
    assert legal(dealt(f"{HEARTS}, JS, {discard}, reveal", hands, asker_plays=duty, early_trumps=True)) == cards


def test_an_asker_who_cannot_overtrump_plays_any_trump_and_one_with_none_any_card():
    rules = {"asker_plays": "overtrump", "early_trumps": True, "pair": "off"}
    assert legal(dealt(f"{HEARTS}, JS, AH, reveal", TWO_WITHOUT_SPADES, **rules)) == {"TH", "8H"}
    assert legal(dealt(f"{WON}, trump 9S, JH, 7H, 8H, 7C, 7D, 8D, reveal", **rules)) == {"TS", "KS", "QS"}
    assert legal(dealt(f"{WON}, trump 9S, JS, reveal", lead_ban="nobody", **rules)) == SEAT_1


def test_the_duty_binds_only_the_asker():
    assert "AC" in legal(dealt(f"{HEARTS}, JS, reveal, 7H", TWO_WITHOUT_SPADES, asker_plays="trump"))


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "reveal", "You may ask for the reveal only when you cannot follow suit."),
        (", 7D", "reveal", "You may ask for the reveal only when you cannot follow suit."),
        (", JS", "8D", "You cannot follow suit, so you must ask for the reveal."),
        (", JS, reveal", "reveal", "Trump has already been revealed."),
        (", JS, reveal", "8D", "You asked for the reveal, so you must play a trump."),
    ],
)
def test_refusals(moves, move, reason):
    assert refusal(dealt(HEARTS + moves, must_ask=True, asker_plays="trump"), move) == reason


def test_a_trump_too_low_is_refused():
    hands = swapped("TS TD", "KS KD", "QS QD", "AH TH")
    deal = dealt(f"{HEARTS}, JS, TH, reveal", hands, asker_plays="overtrump", early_trumps=True)
    assert refusal(deal, "8H") == "You asked for the reveal, so you must play a trump that takes the trick."
