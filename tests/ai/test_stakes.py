"""The computers under stepped stakes, second bids and routs."""

import random
from dataclasses import replace

import pytest

from bot.ai import Effort, Level, choose
from bot.ai.kernel import COMPILED
from bot.engine import DECK, PRESETS, Bid, Call, Match, Rules, legal_moves, new_deal, view_of
from tests.deals import after, cards, find, random_deal

STEPPED = PRESETS["twenty_eight"]
FLAT = replace(STEPPED, stakes="flat")
THINKERS = [Level.NORMAL, Level.EXPERT]
searching = pytest.mark.skipif(not COMPILED, reason="only the search finds it")


def move_of(level, deal, work=300):
    return choose(view_of(deal, deal.to_move), level, effort=Effort(work=work))


def holding(hand, rules):
    rest = [card for card in DECK if card not in cards(hand)]
    return new_deal(rules, 3, [cards(hand), rest[::3], rest[1::3], rest[2::3]])


@pytest.mark.parametrize("level", THINKERS)
def test_bids_are_rarer_where_failing_costs_double(level):
    def bids(rules):
        rng = random.Random(1)
        return sum(move_of(level, after(random_deal(rng, rules), "15"), 30) is not Call.PASS for _ in range(60))

    assert 0 < bids(STEPPED) < 0.8 * bids(FLAT)


@searching
def test_the_expert_jumps_to_20_where_that_step_would_win_the_match():
    def opening(rules):
        view = view_of(holding("JS 9S AS TS 7H 8H 7D 8D", rules), 0)
        return choose(view, Level.EXPERT, match=Match(6, (4, 5)), effort=Effort(work=1000)).points

    assert opening(FLAT) < opening(STEPPED) == 20


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("hand", "rules", "move"),
    [
        ("JS 9S AS 7S TS KS JH JD", STEPPED, Bid(25)),
        ("JS 9S AS 7S TS KS JH JD", FLAT, Call.PASS),
        ("JS 9S AS 7S 7H KH JD 8C", STEPPED, Call.PASS),
    ],
)
def test_a_second_bid_needs_a_great_hand_and_something_to_gain(level, hand, rules, move):
    assert move_of(level, after(holding(hand, rules), "14, pass, pass, pass, trump 7S")) == move


@searching
def test_the_expert_plays_a_safe_contract_differently_while_a_rout_is_on():
    rules, rng, differences = Rules(routs="all_tricks", pair="off"), random.Random(3), 0

    def sweeping(deal):
        swept = len(deal.tricks) == 5 and {trick.winner % 2 for trick in deal.tricks} == {deal.declarer % 2}
        return swept and not deal.over and deal.points[deal.declarer % 2] >= deal.target and len(legal_moves(deal)) > 1

    for _ in range(12):
        deal = find(rng, sweeping, rules)
        differences += move_of(Level.EXPERT, deal) != move_of(Level.EXPERT, deal.changed(rules=Rules(pair="off")))
    assert differences
