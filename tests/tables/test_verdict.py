from dataclasses import replace

import pytest

from bot.tables import ending, presence, verdict
from bot.tables.values import Ending, Sleep, Stage
from tests.faults.rig import LEAD, OPENING
from tests.tables.building import ASHA, BILAL, CHITRA, away, finished, new_table, playing


def outcomes(table):
    return {each.person.name: each.won for each in verdict.participants(table)}


def with_seat(table, number, **fields):
    return table.with_seat(number, replace(table.seats[number], **fields))


def won_by_the_second_side(deals=10):
    return replace(playing(LEAD), stage=Stage.ENDED, ending=Ending.WON, score=(0, 6), deal_number=deals)


def test_a_match_that_is_played_out_counts_for_all():
    result = verdict.result(finished(playing(OPENING, goal=1)), 7)
    assert (result.winners, result.score, result.ended_early, result.ended_at) == (1, (-1, 1), False, 7)
    assert [each.won for each in result.participants] == [False, True, False, True]


@pytest.mark.parametrize(
    ("go", "rated", "counts_as"),
    [(presence.leave, True, False), (presence.leave, False, None), (presence.remove, True, None)],
)
def test_a_leaver_gains_nothing_from_their_sides_win(go, rated, counts_as):
    table = finished(go(playing(OPENING, goal=1, rated=rated), 0, BILAL.id))
    assert outcomes(table) == {"asha": False, "bilal": counts_as, "chitra": False, "dev": True}


def test_one_who_is_away_at_the_end_has_left():
    assert outcomes(finished(away(playing(OPENING, goal=1), 3)))["dev"] is False


@pytest.mark.parametrize("why", [Ending.AGREED, Ending.MODERATOR, Ending.CHANNEL_GONE])
def test_an_early_end_between_two_sides_counts_for_nobody(why):
    assert verdict.result(ending.end(playing(LEAD), 0, why), 0) is None


def test_one_side_cannot_agree_its_way_out_of_a_rated_match():
    table = playing(LEAD, (ASHA, None, CHITRA))
    result = verdict.result(ending.end(table, 0, Ending.AGREED), 0)
    assert (verdict.is_free_to_end(table), result.winners, result.ended_early) == (False, 1, True)
    assert verdict.is_free_to_end(playing(LEAD, (ASHA, None, CHITRA), rated=False))


def test_a_match_that_loses_its_last_display_waits_and_a_lobby_closes():
    assert presence.lose_last_display(playing(LEAD), 0).stage is Stage.PAUSED
    assert presence.lose_last_display(new_table(), 0).ending is Ending.CHANNEL_GONE


@pytest.mark.parametrize(("sleep", "counts_as"), [(Sleep.SEEN, False), (Sleep.UNSEEN, None)])
def test_a_forgotten_turn_costs_only_if_it_was_shown(sleep, counts_as):
    table = replace(playing(LEAD, (ASHA,)), asleep=sleep)
    assert outcomes(ending.end(table, 0, Ending.FORGOTTEN)) == {"asha": counts_as}


@pytest.mark.parametrize(("chose", "counts_as"), [(10, True), (9, None)])
def test_a_win_must_be_at_least_half_ones_own_but_a_loss_need_not(chose, counts_as):
    table = with_seat(with_seat(won_by_the_second_side(), 1, chose=chose, stood_in=10), 0, chose=0, stood_in=10)
    assert (outcomes(table)["bilal"], outcomes(table)["asha"]) == (counts_as, False)


@pytest.mark.parametrize(("since_deal", "score", "counts"), [(6, (0, 3), True), (7, (0, 0), False), (2, (0, 4), False)])
def test_a_latecomer_answers_only_for_a_match_that_was_mostly_still_to_play(since_deal, score, counts):
    table = won_by_the_second_side()
    for seat in (0, 1):
        table = with_seat(table, seat, since_deal=since_deal, score_on_sitting=score)
    assert (outcomes(table)["asha"], outcomes(table)["bilal"]) == ((False, True) if counts else (None, None))


def test_a_lobby_has_no_verdict():
    assert verdict.result(presence.leave(new_table(), 0, ASHA.id), 0) is None


def test_an_events_absentees_are_those_away_and_those_largely_played_for():
    table = with_seat(with_seat(away(playing(LEAD), 3), 1, chose=2, stood_in=3), 0, chose=3, stood_in=3)
    assert verdict.absentees(table) == ((1, 3), (1,))
