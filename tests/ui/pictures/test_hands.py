import io
import random

import pytest
from PIL import Image

from bot.engine import STANDARD, view_of
from bot.ui.pictures import Nameplate, Scene, draw_hands, draw_open_trick
from tests.deals import exchanged, find, positions
from tests.engine.layout import WON, dealt, played, swapped

NAMES = (
    Nameplate("Ananya"),
    Nameplate("রহিম", "rahim"),
    Nameplate("João", away=True),
    Nameplate("Mira", computer=True),
)


def hands_of(deal):
    return draw_hands(Scene(view_of(deal, None), NAMES, (0, 0)))


@pytest.mark.parametrize(
    "deal",
    [
        played(16),
        played(28),
        played(16, unrevealed="void"),
        dealt("pass, pass, pass, pass"),
        dealt(f"{WON}, trump 9H", swapped("AH TS", "7H KS"), void_deals=True),
        dealt(f"{WON}, trump 9H, single, 7D, JD, TD", single_hand=True),
    ],
    ids=["made", "failed", "unrevealed", "all passed", "no trumps", "single hand"],
)
def test_every_ending_shows_the_hands(deal):
    picture = hands_of(deal)
    assert (picture.filename, Image.open(io.BytesIO(picture.data)).format) == ("hands.jpg", "JPEG")
    assert hands_of(deal._replace(dealt=deal.dealt[::-1])) != picture


def test_hands_are_sorted():
    deal = played(16)
    assert hands_of(deal._replace(dealt=tuple(hand[::-1] for hand in deal.dealt))) == hands_of(deal)


def test_a_deal_in_play_shows_no_hand():
    deal = find(random.Random(3), lambda deal: deal.trick.cards, STANDARD)
    other = exchanged(random.Random(3), deal, None)
    assert other != deal
    assert hands_of(other) == hands_of(deal)


def test_a_review_draws_each_card_played_and_each_bid():
    deals = list(positions(random.Random(4), STANDARD))
    assert len({draw_open_trick(deal, NAMES) for deal in deals}) == len(deals)


def test_a_review_shows_the_hidden_trump_and_both_marks():
    deal = find(random.Random(5), lambda deal: deal.trick.cards and not deal.reveal, STANDARD)
    played, held = deal.trick.cards[-1], deal.hands[deal.trick.seats[-1]][0]
    marks = [{}, {"mark": played}, {"mark": held}, {"better": held}, {"mark": played, "better": held}]
    assert len({draw_open_trick(deal, NAMES, **each) for each in marks}) == len(marks)
    assert draw_open_trick(deal._replace(trump_card=played), NAMES) != draw_open_trick(deal, NAMES)
