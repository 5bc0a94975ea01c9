import pytest

from bot.engine import Phase, Suit, parse_card
from tests.engine.layout import WON, dealt, legal, refusal


def test_the_declarer_lays_one_of_four_cards_face_down():
    assert legal(dealt(WON)) == {"trump JS", "trump 9S", "trump JH", "trump 9H"}
    deal = dealt(f"{WON}, trump 9H")
    assert (deal.phase, deal.trump, deal.trump_card) == (Phase.TRICKS, Suit.HEARTS, parse_card("9H"))
    assert [len(hand) for hand in deal.hands] == [7, 8, 8, 8]


def test_any_suit_may_be_named_and_no_card_is_laid_down():
    assert legal(dealt(WON, trump_choice="suit")) == {"trump S", "trump H", "trump D", "trump C"}
    deal = dealt(f"{WON}, trump C", trump_choice="suit")
    assert (deal.trump, deal.trump_card, len(deal.hands[0])) == (Suit.CLUBS, None, 8)


@pytest.mark.parametrize("choice", ["card", "suit"])
def test_the_seventh_card_goes_face_down(choice):
    deal = dealt(f"{WON}, trump seventh", seventh_card=True, trump_choice=choice)
    assert (deal.trump, deal.trump_card, len(deal.hands[0])) == (Suit.DIAMONDS, parse_card("7D"), 7)


def test_with_no_trump_the_reveal_shows_none_and_the_suit_led_wins():
    deal = dealt(f"{WON}, trump none, AS, reveal, JD, TS, 8S", no_trump=True)
    assert (deal.trump, deal.tricks[0].winner) == (None, 0)
    assert "pair" not in legal(deal)


@pytest.mark.parametrize(
    ("choice", "move", "reason"),
    [
        ("card", "trump seventh", "This table does not play the seventh card."),
        ("card", "trump none", "This table does not play no trump."),
        ("card", "trump AS", "Choose trump by laying one of your first four cards face down."),
        ("card", "trump S", "Choose trump by laying one of your first four cards face down."),
        ("suit", "trump JS", "Choose trump by naming a suit."),
        ("suit", "pass", "Choose trump by naming a suit."),
    ],
)
def test_refusals(choice, move, reason):
    assert refusal(dealt(WON, trump_choice=choice), move) == reason
