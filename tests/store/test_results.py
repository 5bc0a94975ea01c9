"""What a finished match does to ratings and records."""

import pytest
from sqlalchemy.exc import IntegrityError

from bot.features.ratings import careers, leaderboards, results, seasons, stats
from bot.features.ratings.careers import SINGLE_HAND, Career, Contracts
from bot.features.ratings.leaderboards import Board, Wanted
from bot.features.ratings.ratings import SETTLED_AFTER
from bot.features.ratings.skill import EASY_CEILING, START, Skill, after_match
from tests.results import GUILD, NOW, finished, person

A, B, C, D, E = map(person, range(5))


def gains(db, result):
    return {each.person: each.after - each.before for each in results.rating_changes(db, result.table_id)}


def stats_of(db, who):
    return stats.of_player(db, GUILD, who.id, NOW)


def listed(db, board):
    page = leaderboards.page(db, GUILD, A.id, Wanted(board), NOW)
    return {line.people: (line.wins, line.losses) for line in page.lines}


def test_winners_gain_what_equal_losers_lose(db):
    moved = gains(db, finished(db, A, B, C, D, winners=1))
    assert list(moved) == [B, D, A, C]
    assert moved[B] == moved[D] == -moved[A] == -moved[C] > 0


def test_a_match_counts_only_once(db):
    result = finished(db, A)
    with pytest.raises(IntegrityError), db.begin_nested():
        results.record(db, result)
    assert stats_of(db, A).career.wins == stats_of(db, A).line.rated.matches == 1


def test_a_shorter_match_weighs_less(db):
    one, three, six = (gains(db, finished(db, who, goal=goal))[who] for who, goal in ((A, 1), (B, 3), (C, 6)))
    assert 0 < one < three < six
    assert one < six / 4


def test_a_stronger_computer_is_worth_more_and_costs_less(db):
    levels = ("easy", "normal", "expert")
    won = [gains(db, finished(db, person(n), level=level))[person(n)] for n, level in enumerate(levels)]
    lost = [gains(db, finished(db, person(n), level=level, winners=1))[person(n)] for n, level in enumerate(levels, 3)]
    assert 0 < won[0] < won[1] < won[2]
    assert lost[0] < lost[1] < lost[2] < 0


@pytest.mark.parametrize("seated", [(A,), (A, None, B)])
@pytest.mark.parametrize("goal", [1, 6])
def test_beating_easy_computers_again_and_again_earns_next_to_nothing(db, seated, goal):
    for _ in range(50):
        last = finished(db, *seated, level="easy", goal=goal)
    assert gains(db, last)[A] == 0
    one_real_win = gains(db, finished(db, C))[C]
    assert stats_of(db, A).line.rated.skill.rating <= EASY_CEILING < START + one_real_win


def test_the_cast_count_for_their_own_ratings_and_the_beginners_among_them_as_easy():
    def after_a_win(lineup, rating=START):
        return after_match([Skill(rating), None, Skill(), None], 0, lineup, 6)[0].rating

    assert after_a_win("bhalu_tota") < after_a_win("normal") < after_a_win("hathi_lomri") < after_a_win("expert")
    assert after_a_win("bagha_kachua", EASY_CEILING) == EASY_CEILING


def test_beating_easy_computers_never_lowers_a_high_rating(db):
    finished(db, A, level="expert")
    assert gains(db, finished(db, A, level="easy")) == {A: 0}


def test_a_person_beside_an_easy_computer_is_a_real_opponent(db):
    assert gains(db, finished(db, A, B, level="easy"))[A] > EASY_CEILING - START


def test_a_walker_loses_a_match_that_their_side_wins(db):
    moved = gains(db, finished(db, None, B, C, D, walkers=[(0, A)]))
    assert moved[A] < 0 < moved[C]
    assert listed(db, Board.PARTNERSHIP) == {(B, D): (0, 1)}


def test_a_walker_takes_the_whole_loss(db):
    moved = gains(db, finished(db, None, B, C, D, walkers=[(0, A)], winners=1))
    assert moved[A] == moved[C] < 0
    assert listed(db, Board.PARTNERSHIP) == {(B, D): (1, 0), (A, C): (0, 1)}


def test_a_seat_that_changed_hands_counts_for_both(db):
    finished(db, E, level="expert")
    moved = gains(db, finished(db, E, B, C, D, walkers=[(0, A)], winners=1))
    assert moved[A] == gains(db, finished(db, *map(person, range(10, 14)), winners=1))[person(10)]
    assert moved[C] < moved[A], "the partner is rated beside the stronger player, who stayed"
    assert {(A, C), (C, E)} < set(listed(db, Board.PARTNERSHIP))


def test_an_unrated_match_moves_no_leaderboard(db):
    assert gains(db, finished(db, A, B, C, D, rated=False)) == {}
    assert [listed(db, board) for board in Board] == [{}] * len(Board)
    assert stats_of(db, A).career.wins == 1


def test_a_rating_is_provisional_at_first(db):
    played = [finished(db, A) for _ in range(SETTLED_AFTER)]
    marks = [results.rating_changes(db, each.table_id)[0].provisional for each in played]
    assert marks == [True] * (SETTLED_AFTER - 1) + [False]
    assert not stats_of(db, A).line.rated.provisional


def test_streaks_and_the_chart_follow_the_matches(db):
    played = [finished(db, A, winners=side) for side in (0, 0, 0, 1, 0, 0)]
    found = stats_of(db, A)
    assert found.career == Career(wins=5, losses=1, streak=2, best_streak=3)
    assert found.course == (START, *(results.rating_changes(db, each.table_id)[0].after for each in played))


@pytest.mark.both_databases
def test_contracts_and_pairs_add_up_over_matches(db):
    deals = [(0, 16, 1, 0), (0, 16, 0, 2), (0, None, 1, None), (2, 17, 1, None), (1, 18, 0, 0), (3, 20, 1, None)]
    void = [(0, 19, None, None), (1, 19, None, None), (None, None, None, None)]
    for _ in range(2):
        finished(db, A, B, deals=deals + void)
    career = careers.load(db, GUILD, A.id)
    assert career.contracts == (Contracts(SINGLE_HAND, 2, 2), Contracts(16, 4, 2))
    assert (career.defended, career.broken, career.pairs) == (4, 2, 4)


def test_the_best_partner_has_most_wins_over_every_season(db):
    finished(db, C, None, A)
    finished(db, C, None, E)
    finished(db, C, None, A, winners=1)
    assert stats_of(db, C).best_partner == (E, 1, 0)
    seasons.begin_next(db, GUILD, 1, NOW)
    finished(db, A, None, C)
    assert stats_of(db, C).best_partner == (A, 2, 1)
