"""Calls that any player would call wrong are named, on what their player knew."""

import random

import pytest

from bot.ai import Effort
from bot.ai.mistakes import CALLS, mistakes_among, study
from bot.ai.players import NEW_MATCH
from bot.engine import Bid, Call, Match, Phase, Record, Rules, new_deal
from tests.deals import after, cards, exchanged, played_out

# In their first four cards, seat 0 has nothing and seat 3 a monster.
HANDS = ["7S 8H QD 7C KS 8D QC TH", "JD JC 9C 8S AD 7H KC TS", "KH TD AC QS 7D 8C 9H QH", "JS 9S AS JH AH 9D KD TC"]
DOUBLES = Rules(doubling="set")
RASH, SOUND = "26, pass, pass, pass, trump 7S", "pass, pass, pass, 16, trump 9S"


def dealt(moves, rules):
    return after(new_deal(rules, 3, [cards(hand) for hand in HANDS]), moves)


def last_move(deal, match=NEW_MATCH):
    return mistakes_among(Record.of(deal), [len(deal.turns) - 1], match, Effort(work=150))


def test_a_jump_that_the_expert_never_weighs_is_judged_by_the_chance_of_the_deal():
    (found,) = last_move(dealt("26", Rules()))
    assert (found.seat, found.phase, found.played, found.in_points) == (0, Phase.AUCTION, Bid(26), False)
    assert found.with_played < 0.1
    assert 0.3 < found.with_better < 0.6
    assert found.cost == pytest.approx(3 * (found.with_better - found.with_played))


def test_passing_a_deal_out_counts_as_half_a_win():
    (found,) = last_move(dealt("pass, pass, pass, pass", Rules()))
    assert isinstance(found.better, Bid)
    assert found.with_played == pytest.approx(0.5)
    assert found.with_better > 0.7


@pytest.mark.parametrize(
    ("rules", "moves", "phase", "at_most"),
    [
        (DOUBLES, f"{RASH}, double, redouble", Phase.DOUBLING, -7),
        (Rules(doubling="set", scoring="declarers_only"), f"{SOUND}, double", Phase.DOUBLING, -0.8),
        (Rules(stakes="stepped"), "25", Phase.AUCTION, -7),
        (Rules(second_bid=True, stakes="stepped"), "16, pass, pass, pass, trump 7S, 28", Phase.SECOND_BID, -7),
        (Rules(single_hand=True), "16, pass, pass, pass, trump 7S, single", Phase.SINGLE_HAND, -5.9),
    ],
    ids=["redouble", "double", "stepped", "second bid", "single hand"],
)
def test_a_rash_raise_is_judged_in_game_points(rules, moves, phase, at_most):
    (found,) = last_move(dealt(moves, rules))
    assert (found.phase, found.in_points) == (phase, True)
    assert found.with_played < at_most
    assert found.cost == pytest.approx(found.with_better - found.with_played)


def test_a_double_is_missed_only_where_it_could_help_to_win_the_match():
    deal = dealt(f"{RASH}, pass, pass", DOUBLES)
    (found,) = last_move(deal)
    assert (found.seat, found.better) == (3, Call.DOUBLE)
    assert found.with_better > 1.9 * found.with_played > 3
    assert last_move(deal, Match(6, (0, 5))) == ()


def test_a_missed_set_is_priced_at_the_raised_stake():
    deal = dealt(f"{RASH}, double, redouble, pass, pass", DOUBLES)
    (found,) = last_move(deal, Match(6, (4, 0)))
    assert found.better is Call.SET
    assert (found.with_played, found.with_better) == pytest.approx((8, 12), rel=0.1)


@pytest.mark.parametrize("declarer", [0, 1])
def test_a_cards_cost_reads_as_a_loss_from_either_side(declarer):
    """Seat 1 lets the opponents' ace and nine go by, though it holds the jack."""
    hands = ["9H 7S 8S 7D 8D 7C 8C QC", "JH 7H KS QS KD QD KC TC", "AH JS 9S AS TS AD TD 8H", "TH KH QH JD 9D JC 9C AC"]
    auction = ("pass, pass, 16, pass, trump 7S", "pass, 16, pass, pass, trump JD")[declarer]
    deal = after(new_deal(Rules(), 1, [cards(hand) for hand in hands]), f"{auction}, AH, TH, 9H, 7H")
    (found,) = last_move(deal)
    assert (deal.declarer % 2, found.seat, str(found.better)) == (declarer, 1, "JH")
    assert found.with_better > found.with_played + 0.1


@pytest.mark.parametrize("moves", ["pass", "pass, pass, pass, 16", f"{RASH}, double", f"{RASH}, double, pass"])
def test_a_sound_call_is_not_named(moves):
    assert last_move(dealt(moves, DOUBLES)) == ()


def test_a_call_is_judged_without_the_cards_that_its_player_could_not_see():
    deal = dealt(f"{RASH}, pass", DOUBLES)
    other = exchanged(random.Random(1), deal, 1)
    assert other.dealt != deal.dealt
    assert last_move(deal) == last_move(other) != ()


def test_under_any_rules_a_move_alone_gets_the_figures_that_it_has_in_its_deal():
    effort, phases = Effort(work=20), set()
    for seed in range(8):
        record = Record.of(played_out(random.Random(seed)))
        found = study(record, Match(), effort).mistakes
        assert [each.cost for each in found] == sorted((each.cost for each in found), reverse=True)
        for each in found:
            assert each.with_better > each.with_played
            assert mistakes_among(record, [each.number], Match(), effort) == (each,)
            phases.add(each.phase)
    assert Phase.TRICKS in phases
    assert len(phases & set(CALLS)) > 1
