"""One fixed deal that the tests of single rules play in different ways."""

import pytest

from bot.engine import STANDARD, IllegalMove, legal_moves, new_deal
from tests.deals import after, cards

# Seat 3 deals, so seat 0 speaks and leads first. Seat 1 has no spade, and seat 2 no diamond.
HANDS = (
    "JS 9S JH 9H AS KH 7D QH",
    "JD 9D AH 7H JC 9C 8D AD",
    "TS KS TH AC QS TC KC 8H",
    "8S TD KD QC 7S QD 8C 7C",
)
WON = "16, pass, pass, pass"
# Seat 0 takes seven tricks with 23 points in them, and seat 1 the last, with 5. Nobody asks for trump.
PLAY = (
    "JS, 9C, TS, 7S, 9S, 8D, QS, 8S, AS, 7H, KS, 7C, JH, AH, 8H, 8C, "
    "9H, AD, TH, QC, KH, 9D, KC, QD, QH, JC, TC, KD, 7D, JD, AC, TD"
)


def dealt(moves="", hands=HANDS, **switches):
    return after(new_deal(STANDARD.with_switches(switches), 3, [cards(hand) for hand in hands]), moves)


def swapped(*pairs):
    """The hands with some pairs of cards, each written "JS 7C", changing places."""
    swap = {one: other for pair in pairs for one, other in (pair.split(), pair.split()[::-1])}
    return [" ".join(swap.get(card, card) for card in hand.split()) for hand in HANDS]


def legal(deal):
    return {str(move) for move in legal_moves(deal)}


def refusal(deal, move):
    with pytest.raises(IllegalMove) as refused:
        after(deal, move)
    return str(refused.value)


def played(bid, calls="", **switches):
    return dealt(f"{bid}, pass, pass, pass, trump C{calls}, {PLAY}", trump_choice="suit", **switches)
