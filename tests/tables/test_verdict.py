from dataclasses import replace

import pytest

from bot.tables import clock, ending, presence, verdict
from bot.tables.questions import Notice, Question, notices
from bot.tables.values import Ending, Sleep, Stage
from tests.faults.rig import DAY, LEAD, OPENING
from tests.tables.building import ASHA, BILAL, CHITRA, away, finished, new_table, playing


def outcomes(table):
    return {each.person.name: each.won for each in verdict.participants(table)}


def with_seat(table, number, **fields):
    return table.with_seat(number, replace(table.seats[number], **fields))


def won_by_the_second_side():
    return replace(playing(LEAD), stage=Stage.ENDED, ending=Ending.WON, score=(0, 6))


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


@pytest.mark.parametrize("why", [Ending.AGREED, Ending.MODERATOR])
def test_an_early_end_between_two_sides_counts_for_nobody(why):
    assert verdict.result(ending.end(playing(LEAD), 0, why), 0) is None


def test_one_side_cannot_agree_its_way_out_of_a_rated_match():
    table = playing(LEAD, (ASHA, None, CHITRA))
    result = verdict.result(ending.end(table, 0, Ending.AGREED), 0)
    assert (verdict.is_free_to_end(table), result.winners, result.ended_early) == (False, 1, True)
    assert verdict.is_free_to_end(playing(LEAD, (ASHA, None, CHITRA), rated=False))


def test_a_leaver_loses_though_the_rest_agree_to_end_and_no_side_wins():
    result = verdict.result(ending.end(presence.leave(playing(LEAD), 0, BILAL.id), 0, Ending.AGREED), 0)
    assert (result.winners, [each.won for each in result.participants]) == (None, [None, False, None, None])


def test_a_match_that_everyone_abandons_is_a_loss_for_all():
    table = ending.give_up_waiting(away(away(playing(LEAD, (ASHA, BILAL)), 0), 1), 0)
    assert (outcomes(table), verdict.result(table, 0).winners) == ({"asha": False, "bilal": False}, None)


@pytest.mark.parametrize(("score", "others"), [((5, 0), [False, True, False]), ((0, 5), [True, False, True])])
def test_a_match_that_one_player_left_waiting_is_their_loss_and_stands_for_the_rest(score, others):
    table = ending.give_up_waiting(replace(playing(LEAD), asleep=Sleep.SEEN, score=score), 0)
    assert list(outcomes(table).values()) == [False, *others]


@pytest.mark.parametrize(("out_of_sight", "counts"), [(False, False), (True, True)])
def test_a_turn_that_a_fault_hid_costs_nothing_but_deleting_the_thread_is_no_way_out(out_of_sight, counts):
    table = replace(playing(LEAD), asleep=Sleep.UNSEEN, out_of_sight=out_of_sight, score=(0, 5))
    assert bool(verdict.result(ending.give_up_waiting(table, 0), 0)) == counts


@pytest.mark.parametrize("people", [(ASHA, BILAL), (ASHA, BILAL, CHITRA)])
def test_a_last_call_comes_a_day_before_a_waiting_match_closes(people):
    table = clock.put_to_sleep(presence.leave(playing(LEAD, people), 0, BILAL.id), 0, Sleep.SEEN)
    assert (clock.reminder_time(table), notices(table)) == (table.deadline - DAY, set())
    assert notices(replace(table, reminded=True)) == {Question(ASHA.id, notice=Notice.CLOSING)}


@pytest.mark.parametrize(("chose", "counts_as"), [(10, True), (9, False)])
def test_a_win_must_be_at_least_half_ones_own(chose, counts_as):
    table = with_seat(won_by_the_second_side(), 1, chose=chose, stood_in=10)
    assert outcomes(table) == {"asha": False, "bilal": counts_as, "chitra": False, "dev": True}


def test_a_lobby_has_no_verdict():
    assert verdict.result(presence.leave(new_table(), 0, ASHA.id), 0) is None


def test_an_events_absentees_are_those_away_and_those_largely_played_for():
    table = with_seat(with_seat(away(playing(LEAD), 3), 1, chose=2, stood_in=3), 0, chose=3, stood_in=3)
    assert verdict.absentees(table) == ((1, 3), (1,))


@pytest.mark.parametrize(("out_of_sight", "absent"), [(False, (0, 1, 2, 3)), (True, ())])
def test_nobody_is_absent_from_an_events_table_for_having_lost_its_thread(out_of_sight, absent):
    assert verdict.absentees(replace(playing(LEAD), overtime=True, out_of_sight=out_of_sight))[0] == absent
