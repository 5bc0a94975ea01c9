import pytest

from bot.i18n import Refusal
from bot.tables import clock, ending, presence, seating
from bot.tables.values import Ending, Sitter, Stage
from tests.faults.rig import LEAD
from tests.tables.building import ASHA, BILAL, CHITRA, DEV, ESHA, FOUR, away, new_table, playing, tap


def test_a_second_miss_in_a_row_hands_the_seat_to_a_computer_and_stops_its_clock():
    once = presence.miss_turn(playing(LEAD), 0, 0)
    twice = presence.miss_turn(once, 0, 0)
    assert (once.seats[0].away, twice.seats[0].away, twice.deadline) == (False, True, None)
    assert not presence.miss_turn(tap(once, ASHA, "JH"), 0, 0).seats[0].away


def test_a_table_with_nobody_present_pauses_until_one_comes_back():
    paused = away(away(playing(LEAD, (ASHA, BILAL)), 1), 0)
    assert (paused.stage, paused.deadline) == (Stage.PAUSED, clock.PAUSE_SECONDS)
    back = presence.come_back(paused, 500, ASHA.id)
    assert (back.stage, back.seats[0].missed, back.deadline) == (Stage.PLAYING, 0, 590)


def test_a_match_that_loses_its_last_display_gives_each_turn_a_day_and_a_lobby_closes():
    lost = presence.lose_last_display(playing(LEAD), 0)
    assert (lost.stage, lost.deadline) == (Stage.PLAYING, clock.OUT_OF_SIGHT_SECONDS)
    assert presence.go_out_of_sight(lost, 10, out=False).deadline == 100
    assert presence.lose_last_display(new_table(), 0).ending is Ending.CHANNEL_GONE


def test_anothers_coming_and_going_leaves_the_clock_alone():
    assert presence.leave(playing(LEAD), 50, BILAL.id).deadline == 90


def test_a_leaver_keeps_the_deal_in_their_name_and_loses_their_early_choice():
    table = presence.leave(tap(playing(LEAD), BILAL, "TH"), 0, BILAL.id)
    assert (table.people[1], table.players, table.premoves) == (None, FOUR, ())
    assert (table.walked_out, table.is_computers_own(1)) == ((Sitter(1, BILAL, left_in=1),), False)


def test_the_last_person_to_go_ends_the_table():
    table = playing(LEAD, (ASHA,))
    assert presence.leave(table, 0, ASHA.id).ending is Ending.DESERTED
    assert presence.remove(table, 0, ASHA.id).ending is Ending.MODERATOR


def test_only_someone_at_the_table_or_in_its_line_can_leave_or_be_removed():
    table = playing(LEAD)
    assert presence.leave(seating.ask_for_seat(table, 0, ESHA), 0, ESHA.id) == table
    for go in (presence.leave, presence.remove):
        with pytest.raises(Refusal, match="not"):
            go(table, 0, ESHA.id)


@pytest.mark.parametrize("person", [ASHA, BILAL, CHITRA, DEV, ESHA])
def test_an_erased_person_leaves_no_trace(person):
    table = presence.remove(seating.ask_for_seat(playing(LEAD), 0, ESHA), 0, DEV.id)
    table = ending.vote(table, 0, BILAL.id)
    assert person.name in repr(table)
    table = presence.forget(table, 0, person.id)
    assert person.name not in repr(table)
    assert person.id not in (table.host, *table.votes_to_end, *table.turned_away)
