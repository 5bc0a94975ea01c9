"""Each character has the habit that its line claims, and is as fair and as loyal as normal."""

import random
from functools import cache

import pytest

from bot.ai import Effort, Level, choose
from bot.ai.cast import LINEUPS, Character, Duo, computer_at
from bot.engine import PRESETS, Bid, Call, Phase, play, view_of
from tests.deals import exchanged, positions, random_deal

QUICK = Effort(work=2)


@cache
def calls():
    """Every decision before the play, in deals between normal computers."""
    rng, views = random.Random(1), []
    for _ in range(150):
        deal = random_deal(rng, PRESETS["bangladesh"])
        while not deal.over and deal.phase is not Phase.TRICKS:
            views.append(view_of(deal, deal.to_move))
            deal = play(deal, choose(views[-1], Level.NORMAL))
    return views


def times(computer, counted):
    return sum(counted(view, choose(view, computer)) for view in calls())


def bids(_view, move):
    return isinstance(move, Bid)


def points_jumped(view, move):
    return move.points - view.legal[1].points if isinstance(move, Bid) else 0


def test_each_has_its_habit():
    usual = times(Level.NORMAL, bids)
    assert min(times(Character.BAGHA, bids), times(Character.HATHI, bids)) > 1.3 * usual
    assert times(Character.KACHUA, bids) < 0.5 * usual
    assert times(Character.LOMRI, points_jumped) > times(Character.BHALU, points_jumped) > 50
    assert times(Character.HATHI, points_jumped) == times(Level.NORMAL, points_jumped) == 0
    doubles = {each: times(each, lambda _, move: move is Call.DOUBLE) for each in (*Character, Level.NORMAL)}
    assert doubles[Character.BHALU] > 3 * doubles[Level.NORMAL] > doubles[Character.KACHUA] == 0
    sevenths = {each: times(each, lambda _, move: move is Call.SEVENTH_CARD) for each in (Character.TOTA, Level.NORMAL)}
    assert sevenths[Character.TOTA] > 40 > 5 > sevenths[Level.NORMAL]


@pytest.mark.parametrize("character", Character)
def test_none_outbids_its_partner_where_normal_would_not(character):
    over_partner = [view for view in calls() if view.phase is Phase.AUCTION and view.bidder == view.seat ^ 2]
    assert len(over_partner) > 20
    assert all(choose(view, character) in (Call.PASS, choose(view, Level.NORMAL)) for view in over_partner)


@pytest.mark.parametrize("character", Character)
def test_under_any_rules_a_move_is_legal_and_rests_on_its_own_view(character):
    rng = random.Random(2)
    for deal in (deal for _ in range(12) for deal in positions(rng) if not deal.over and len(deal.tricks) < 1):
        views = [view_of(each, deal.to_move) for each in (deal, exchanged(rng, deal, deal.to_move))]
        one, other = (choose(view, character, effort=QUICK) for view in views)
        assert one == other
        assert one in views[0].legal


def test_every_character_sits_against_the_host_in_one_duo():
    assert sorted(computer_at(duo, seat) for duo in Duo for seat in (1, 3)) == sorted(Character)
    assert set(LINEUPS.values()) == {*Level, *Duo}
