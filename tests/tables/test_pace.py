from dataclasses import replace
from statistics import median

import pytest

from bot.engine import PRESETS, STANDARD, Phase, parse_card
from bot.tables import pace, play, presence
from bot.tables.automatic import Habits, is_hopeless_alone
from bot.tables.spec import Options
from tests.faults.rig import LEAD
from tests.tables.building import ASHA, finished, playing, tap


def test_a_taken_trick_and_a_result_stay_longer_than_a_move():
    move, trick = (pace.before_next_step(playing(f"{LEAD}, {cards}")) for cards in ("JH", "JH, AH, KH, 7H"))
    alone, in_company = (pace.before_next_step(finished(table)) for table in (playing(LEAD, (ASHA,)), playing(LEAD)))
    assert 0 < move < trick < alone < in_company


def test_only_the_only_person_can_cut_a_pause_short():
    alone, in_company = (play.hurry(table, 0, ASHA.id) for table in (playing("16", (ASHA,)), playing("16")))
    assert (pace.before_next_step(alone), pace.before_next_step(in_company)) == (0, pace.MOVE)


def test_an_automatic_move_takes_a_human_time_only_where_others_watch(monkeypatch, seeded):
    monkeypatch.setattr(pace, "_chance", seeded)
    table = playing(LEAD)
    pauses = [pace.before_automatic_move(table, 0) for _ in range(200)]
    assert (1.5 < median(pauses) < 2.5, max(pauses) - min(pauses) > 2) == (True, True)
    assert pace.before_automatic_move(playing(LEAD, (ASHA,)), 0) == pace.MOVE


def test_an_only_move_seems_to_take_as_long_as_its_players_choices_do():
    table = tap(playing(LEAD), ASHA, "JH", now=20)
    seconds = [pace.seeming_thought(replace(table, seed=str(seed)), 0, 90) for seed in range(200)]
    assert (19 < median(seconds) < 21, min(seconds) < 15, max(seconds) > 25) == (True, True, True)
    assert pace.seeming_thought(tap(playing(LEAD), ASHA, "JH", now=500), 0, 90) < 90, "it never runs the clock out"
    assert pace.seeming_thought(tap(playing(LEAD, (ASHA,)), ASHA, "JH", now=20), 0, 90) == 0


def test_a_question_that_is_always_declined_takes_no_time():
    table = playing(LEAD, rules=replace(STANDARD, doubling="set"))
    table = presence.take_habits(table, 0, table.people[1].id, Habits(never=(Phase.DOUBLING,)))
    assert pace.before_automatic_move(table, 1) == 0


@pytest.mark.parametrize(
    ("options", "people", "minutes"),
    [
        (Options(goal=1), 1, 1),
        (Options(), 1, 8),
        (Options(), 4, 20),
        (Options(deals=4, pace=2), 2, 5),
        (Options(PRESETS["classic"]), 4, 60),
        (Options(PRESETS["bangladesh"]), 4, 35),
    ],
)
def test_the_lobbys_estimate(options, people, minutes):
    assert pace.usual_minutes(options, people) == minutes


@pytest.mark.parametrize(
    ("hand", "hopeless"),
    [
        ("JS 9S AS TS KS JH 9H 7H", False),
        ("JS 9S AS 7S JH JD 9C AC", False),  # the partner may hold the one card that beats it
        ("JS 9S AS TS JH 9H 9D 9C", True),
        ("JS 9S AS TS KS JH 9H 7D", True),
    ],
)
def test_a_hand_is_hopeless_alone_once_two_cards_outrank_its_best(hand, hopeless):
    assert is_hopeless_alone(tuple(map(parse_card, hand.split()))) == hopeless
