import copy
import pickle

import pytest

from bot.engine import DECK, Bid, Call, Malformed, Suit, Trump, parse_card, parse_move


def test_the_order_and_worth_of_the_cards():
    clubs = sorted((card for card in DECK if card.suit is Suit.CLUBS), key=lambda card: -card.strength)
    assert [(card.rank, card.points) for card in clubs] == list(zip("J9ATKQ87", [3, 2, 1, 1, 0, 0, 0, 0], strict=True))


def test_a_card_is_still_itself_after_a_copy():
    assert pickle.loads(pickle.dumps(DECK)) == copy.deepcopy(DECK) == DECK


def test_every_move_reads_back_as_written():
    trumps = [*map(Trump, Suit), *(Trump(card.suit, card) for card in DECK)]
    for move in (*DECK, *Call, *trumps, Bid(16), Bid(28)):
        assert parse_move(str(move)) == parse_move(f" {str(move).swapcase()} ") == move


def test_a_ten_may_be_written_in_figures():
    assert parse_card("10h") is parse_card("TH")
    assert parse_move("Trump  10H") == parse_move("trump TH")


@pytest.mark.parametrize(
    "text", ["", "6S", "JX", "trump", "trump X", "trump 6S", "-16", "16.5", "²", "9" * 5000], ids=lambda text: text[:9]
)
def test_anything_else_is_malformed(text):
    with pytest.raises(Malformed, match="is not a move: write a bid such as 17") as malformed:
        parse_move(text)
    assert len(str(malformed.value)) < 250
