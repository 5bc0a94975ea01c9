import random

import pytest

from bot.ai.call_odds import calls_in, odds_of
from bot.ai.kernel import COMPILED
from bot.engine import Bid, Call, Record, Rules, new_deal
from tests.deals import after, cards, exchanged

pytestmark = pytest.mark.skipif(not COMPILED, reason="uncompiled, no call is judged")

# In their first four cards, seat 0 has nothing and seat 3 a monster.
HANDS = ["7S 8H QD 7C KS 8D QC TH", "JD JC 9C 8S AD 7H KC TS", "KH TD AC QS 7D 8C 9H QH", "JS 9S AS JH AH 9D KD TC"]
DEAL = new_deal(Rules(doubling="set"), 3, [cards(hand) for hand in HANDS])


def last_call(deal):
    return odds_of(Record.of(deal), len(deal.turns) - 1)


def test_a_higher_bid_or_a_worse_hand_is_made_less_often():
    low, high, weak = (
        last_call(after(DEAL, moves)) for moves in ("pass, pass, pass, 16", "pass, pass, pass, 24", "24")
    )
    assert (low.call, high.call) == (Bid(16), Bid(24))
    assert low.made > 0.8 > 0.6 > high.made > 0.1 > weak.made


def test_a_pass_is_given_the_chance_of_the_call_that_it_declined():
    assert last_call(after(DEAL, "pass, pass, pass, pass")) == last_call(after(DEAL, "pass, pass, pass, 16"))
    declined = last_call(after(DEAL, "26, pass, pass, pass, trump 7S, pass"))
    assert declined.call is Call.DOUBLE
    assert declined.made < 0.2


def test_the_chance_rests_on_what_the_player_could_see():
    deal = after(DEAL, "16, 17")
    other = exchanged(random.Random(1), deal, 1)
    assert other.dealt != deal.dealt
    assert last_call(deal) == last_call(other) is not None


def test_the_calls_end_at_the_first_lead():
    assert calls_in(Record.of(after(DEAL, "16, pass, pass, pass, trump 7S, pass, pass, 8H, 7H"))) == list(range(7))
