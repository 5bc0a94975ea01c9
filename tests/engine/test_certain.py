"""A score is called certain only if no legal ending scores otherwise."""

import random
from dataclasses import replace

import pytest

from bot.engine import STANDARD, Call, legal_moves, new_deal, play, result_of, view_of
from bot.engine.certain import score_is_certain
from tests.deals import after, cards, exchanged, positions, random_move

HANDS = [
    cards("JS 9S AS TS JH 9H 7D 8D"),
    cards("KS QS AH TH JD 9D AD 7C"),
    cards("8S 7S 8H 7H TD KD QD 8C"),
    cards("KH QH JC 9C AC TC KC QC"),
]
# Seat 0 takes the first four tricks, and 14 points. The kings and queens of diamonds are still out.
FOUR_TRICKS = "JS, KS, 8S, KC, 9S, QS, 7S, QC, JH, AH, 8H, KH, 9H, TH, 7H, QH"
NAMED = replace(STANDARD, trump_choice="suit", lead_ban="nobody")


def certain(deal):
    return score_is_certain(view_of(deal, None))


def scores(deal):
    """Of every legal ending."""
    if deal.over:
        return {result_of(deal) and result_of(deal).score}
    return set().union(*(scores(play(deal, move)) for move in legal_moves(deal)))


def eager_ending(rng, deal):
    while not deal.over:
        deal = play(deal, random_move(rng, deal))
    return result_of(deal) and result_of(deal).score


def test_no_legal_ending_of_a_certain_deal_scores_otherwise_under_any_rules_or_hidden_cards():
    rng, found = random.Random(29), 0
    for _ in range(500):
        deal = next((each for each in positions(rng) if not each.trick.cards and certain(each)), None)
        if deal is not None:
            found += 1
            alike = [deal, exchanged(rng, deal, None, swaps=3)]
            endings = {eager_ending(rng, each) for each in alike for _ in range(6)}
            if len(deal.tricks) >= 6:
                endings |= scores(deal)
            assert len(endings) == 1, deal
            assert endings != {None}
    assert found > 150


@pytest.mark.parametrize(
    ("switches", "is_certain"),
    [({"pair": "off"}, True), ({}, False), ({"pair": "off", "unrevealed": "void"}, False)],
    ids=["made", "the defenders' pair could raise it", "it could still be thrown in"],
)
def test_a_contract_that_is_just_reached(switches, is_certain):
    deal = after(new_deal(replace(NAMED, **switches), 3, HANDS), f"16, pass, pass, pass, trump S, {FOUR_TRICKS}")
    assert not certain(deal)
    deal = after(deal, "AS, 9D, 8C, TC")
    assert (deal.points, certain(deal)) == ((16, 0), is_certain)


@pytest.mark.parametrize(
    ("auction", "routs", "is_certain"),
    [
        ("16, pass, pass, pass", "under_half", True),
        ("16, pass, pass, pass", "all_tricks", False),
        ("pass, 24, pass, pass", "off", True),
        ("pass, 24, pass, pass", "all_tricks", False),
        ("pass, 26, pass, pass", "under_half", False),  # the last 13 points would be exactly half
        ("pass, 27, pass, pass", "both", True),
    ],
)
def test_a_settled_contract_is_played_on_while_a_rout_hangs_on_it(auction, routs, is_certain):
    rules = replace(NAMED, pair="off", routs=routs)
    deal = after(new_deal(rules, 3, HANDS), f"{auction}, trump S, {FOUR_TRICKS}, AS, 9D, 8C, TC")
    assert certain(deal) == is_certain


def test_a_pair_is_ruled_out_by_the_reveal_of_a_suit_whose_king_has_gone():
    deal = after(new_deal(NAMED, 3, HANDS), f"16, pass, pass, pass, trump S, {FOUR_TRICKS}, AS")
    assert certain(after(play(deal, Call.REVEAL), "9D, 8C, TC"))
