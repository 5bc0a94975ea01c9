from dataclasses import replace
from functools import partial

import pytest

from bot.i18n import Refusal
from bot.tables import lobby, seating
from bot.tables.spec import Options
from bot.tables.table import HOST_SECONDS, KEPT_SECONDS
from bot.tables.values import Ending, Stage
from tests.tables.building import ASHA, BILAL, CHITRA, DEV, ESHA, FOUR, new_table, playing


def test_join_takes_the_first_free_seat_and_then_a_place_in_line():
    table = new_table()
    for person in (BILAL, CHITRA, DEV, ESHA):
        table = lobby.sit(table, 0, person)
    assert (table.people, table.line) == (FOUR, (ESHA,))


def test_a_side_is_that_side_or_nothing():
    table = lobby.sit(new_table(), 0, BILAL, side=0)
    assert table.people == (ASHA, None, BILAL, None)
    with pytest.raises(Refusal, match="side is full"):
        lobby.sit(table, 0, CHITRA, side=0)
    assert lobby.sit(table, 0, BILAL, side=1).people == (ASHA, BILAL, None, None)


@pytest.mark.parametrize("side", [None, 1])
def test_a_second_tap_moves_nobody(side):
    with pytest.raises(Refusal, match="already have that seat"):
        lobby.sit(new_table((ASHA, BILAL)), 0, BILAL, side)


def test_a_kept_seat_is_its_players_until_the_time_is_up():
    table = new_table(kept=(None, BILAL, CHITRA, DEV))
    assert lobby.sit(table, 0, DEV).people == (ASHA, None, None, DEV)
    assert lobby.sit(table, KEPT_SECONDS - 1, ESHA).line == (ESHA,)
    assert lobby.sit(table, KEPT_SECONDS, ESHA).people == (ASHA, ESHA, None, None)


def test_a_guest_takes_over_only_from_a_host_who_has_kept_them_waiting():
    table = lobby.sit(lobby.sit(new_table(), 10, BILAL), 50, CHITRA)
    with pytest.raises(Refusal, match="you can take over"):
        lobby.start(table, 9 + HOST_SECONDS, BILAL.id, tap=1)
    with pytest.raises(Refusal, match="Only the host can start"):
        lobby.start(table, 10 + HOST_SECONDS, ESHA.id, tap=1)
    started = lobby.start(table, 10 + HOST_SECONDS, BILAL.id, tap=1)
    assert (started.stage, started.host, started.people) == (Stage.PLAYING, BILAL.id, (None, BILAL, CHITRA, None))


def test_a_hosts_choice_renews_the_guests_wait_and_the_lobbys_time():
    table = lobby.sit(new_table(), 0, BILAL)
    table = lobby.choose(table, 100, ASHA.id, lambda options: replace(options, goal=3))
    assert (table.options.goal, table.host_until, table.deadline) == (3, 100 + HOST_SECONDS, 100 + 15 * 60)


def test_an_invitation_lets_in_even_one_who_was_removed():
    table = lobby.remove(new_table((ASHA, BILAL), Options(invited_only=True)), 0, ASHA.id, BILAL.id)
    for person, why in ((BILAL, "turned you away"), (CHITRA, "has invited")):
        with pytest.raises(Refusal, match=why):
            lobby.sit(table, 0, person)
    assert lobby.sit(lobby.invite(table, 0, ASHA.id, [BILAL.id]), 0, BILAL).people[1] == BILAL


def test_the_next_person_inherits_the_lobby_and_the_last_closes_it():
    table = lobby.stand_up(new_table((ASHA, BILAL)), 0, ASHA.id)
    assert (table.host, table.host_until) == (BILAL.id, None)
    assert lobby.stand_up(table, 0, BILAL.id).ending is Ending.DESERTED


def test_a_match_that_has_started_keeps_its_seats_and_rules():
    with pytest.raises(Refusal, match="already started"):
        lobby.sit(playing(people=(ASHA,)), 0, BILAL)
    with pytest.raises(Refusal, match="already started"):
        lobby.choose(playing(), 0, ASHA.id, lambda options: replace(options, rated=False))


def test_a_tap_made_as_the_terms_change_takes_a_seat_but_accepts_nothing():
    table = lobby.choose(new_table(), 10, ASHA.id, partial(replace, clock=15))
    assert seating.yet_to_accept(lobby.sit(table, 11, BILAL, lag=2)) == [BILAL]
    assert seating.yet_to_accept(lobby.sit(table, 12, BILAL, lag=2)) == []


def test_closing_the_door_changes_no_terms():
    table = lobby.choose(new_table((ASHA, BILAL)), 0, ASHA.id, partial(replace, invited_only=True))
    assert seating.yet_to_accept(table) == []
