from dataclasses import replace

import pytest

from bot.engine import STANDARD, Call, IllegalMove, parse_card, shuffled
from bot.i18n import Refusal
from bot.tables import play, presence
from bot.tables.automatic import Habits
from bot.tables.values import Ending, Moment, Stage
from tests.faults.rig import LEAD, OPENING
from tests.tables.building import ASHA, BILAL, CHITRA, DEV, finished, playing, tap

DOUBLING = replace(STANDARD, doubling="set")
NO_DIAMOND = f"{LEAD}, 7D, JD, 8D, 9D, AD, TD"  # after dev's card, asha cannot follow


def moves_after(before, table):
    return [str(turn.move) for turn in table.deal.turns[before.moment.move :]]


def test_a_move_restarts_the_clock_and_changes_only_its_own_seats_turn():
    table = tap(playing(LEAD), ASHA, "JH", now=30)
    assert (table.on_turn, table.deadline, table.turns_taken, table.seats[0].chose) == ((1,), 120, (1, 0, 0, 0), 1)


def test_a_tap_for_a_turn_that_has_passed_is_stale():
    before = playing(LEAD)
    with pytest.raises(play.Stale):
        play.by_person(tap(before, ASHA, "JH"), 0, ASHA, Habits(), before.next_turn(0), parse_card("9H"), 1)


def test_an_illegal_card_and_a_call_out_of_turn_are_refused():
    with pytest.raises(IllegalMove, match="You hold a heart"):
        tap(playing(f"{LEAD}, JH"), BILAL, "JD")
    with pytest.raises(Refusal, match="not your turn"):
        tap(playing(), BILAL, "16")


def test_a_card_chosen_early_can_be_changed_until_it_is_played():
    table = tap(tap(playing(LEAD), BILAL, "TH", now=5), ASHA, "JH", now=6)
    assert (str(table.automatic_move(1)), table.chosen_at[1]) == ("TH", 5)
    assert tap(table, BILAL, "TH", now=7).automatic_move(1) is None
    changed = tap(table, BILAL, "AH", now=7)
    played = play.by_itself(changed, 9, changed.moment, 1)
    assert (moves_after(table, played), played.premoves, played.turns_taken[1]) == (["AH"], (), 1)


def test_changing_it_cannot_hold_the_table_up_past_the_clock():
    table = tap(tap(playing(LEAD), BILAL, "TH"), ASHA, "JH")
    with pytest.raises(play.Stale):
        tap(table, BILAL, "AH", now=table.deadline + 1)


def test_a_card_chosen_early_hurries_nobody():
    table = playing(f"{LEAD}, JH", (ASHA,))
    assert (tap(table, ASHA, "9H").hurried, play.hurry(table, 0, ASHA.id).hurried) == (None, table.moment)


@pytest.mark.parametrize(("seconds", "played"), [(0.7, []), (0.8, ["JH"])])
def test_a_card_tapped_before_the_reveal_could_be_seen_waits(seconds, played):
    before = playing(f"{NO_DIAMOND}, KD")
    table = tap(before, ASHA, "JH", now=seconds, lag=0.75)
    assert (moves_after(before, table), table.automatic_move(0)) == (played, None)


def test_a_forced_move_is_no_choice_and_leaves_the_buttons_as_they_are():
    before = playing(NO_DIAMOND)
    table = play.by_itself(before, 0, before.moment, 3)
    assert (moves_after(before, table), table.turns_taken, table.seats[3].chose) == (["KD"], (0, 0, 0, 0), 0)


def test_answers_count_in_seat_order_once_all_are_in():
    before = playing(LEAD, rules=DOUBLING)
    waiting = tap(before, BILAL, "double")
    assert (waiting.deal, waiting.on_turn, waiting.yet_to_move) == (before.deal, (1, 3), (3,))
    table = tap(waiting, DEV, "double")
    assert (moves_after(before, table), table.deal.stake, table.on_turn) == (["double"], 2, (0, 2))


def test_silence_is_a_pass_and_no_missed_turn():
    before = tap(playing(LEAD, rules=DOUBLING), DEV, "double")
    table = play.by_silence(before, 11, before.moment)
    assert (moves_after(before, table), table.seats[1].missed) == (["pass", "double"], 0)


def test_the_clocks_reveal_is_part_of_the_same_missed_turn():
    before = playing(f"{NO_DIAMOND}, KD")
    revealed = play.by_clock(before, 90, before.moment, 0, Call.REVEAL)
    table = play.by_clock(revealed, 90, revealed.moment, 0, parse_card("KS"))
    assert (revealed.deadline, revealed.seats[0].missed, table.seats[0].missed) == (90, 0, 1)
    assert table.story.stood_in == (before.moment.move, before.moment.move + 1)


def test_a_computers_move_is_dropped_if_the_game_has_moved_on_or_its_person_is_back():
    table = playing(f"{LEAD}, JH")
    away = presence.miss_turn(presence.miss_turn(table, 0, 1), 0, 1)
    move = {1: parse_card("AH")}
    assert moves_after(away, play.by_computer(away, 0, away.moment, move)) == ["AH"]
    for state, moment in ((table, table.moment), (away, Moment(1, 0))):
        with pytest.raises(play.Stale):
            play.by_computer(state, 0, moment, move)


@pytest.mark.parametrize(
    ("options", "stops"), [({}, True), ({"every_card": True}, False), ({"show_points": False}, False)]
)
def test_a_deal_stops_when_its_score_is_certain(options, stops):
    table = tap(playing(f"{OPENING}, JS, QS, 8S", **options), DEV, "7S")
    assert table.on_turn == (() if stops else (0,))


def test_the_next_deal_uses_the_sealed_seed_and_the_cuts_and_passes_the_deal_on():
    before = play.cut(finished(playing(LEAD)), 0, CHITRA.id, "Padma")
    table = play.go_on(before, 0, before.moment)
    assert (table.deal_number, table.deal.dealer, table.salt, table.cuts) == (2, 0, "Padma", ())
    assert table.deal.dealt == shuffled(before.next_seed, "Padma")
    assert table.next_seed != before.next_seed


@pytest.mark.parametrize("word", ["two words", "নদী", "x" * 21])
def test_a_cut_is_one_plain_word(word):
    with pytest.raises(Refusal, match="one word"):
        play.cut(playing(), 0, ASHA.id, word)


def test_the_deal_that_reaches_the_goal_ends_the_match():
    table = finished(playing(OPENING, goal=1))
    assert (table.stage, table.ending, table.score, table.winners) == (Stage.ENDED, Ending.WON, (-1, 1), 1)
