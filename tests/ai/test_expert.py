import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.ai import Effort, expert
from bot.ai.expert.stakes import payoffs
from bot.ai.kernel import COMPILED, codes
from bot.engine import PRESETS, STANDARD, Match, Phase, legal_moves, play, view_of
from tests.deals import exchanged, find, positions, random_deal

WORK = Effort(work=20)


def views(seed, deals):
    rng = random.Random(seed)
    return [view_of(deal, deal.to_move) for _ in range(deals) for deal in positions(rng) if not deal.over]


@pytest.mark.parametrize("effort", [Effort(work=0), Effort(work=3), Effort(ms=0), Effort(ms=1, work=3)])
def test_any_effort_gives_a_legal_move_under_any_rules(effort):
    for view in views(1, 10):
        assert expert.choose(view, Match(6, (5, -5)), effort, -1) in view.legal


@pytest.mark.parametrize("preset", PRESETS)
def test_four_experts_finish_a_deal(preset):
    deal = random_deal(random.Random(2), PRESETS[preset])
    while not deal.over:
        deal = play(deal, expert.choose(view_of(deal, deal.to_move), Match(), WORK, 0))
    assert len(deal.tricks) == 8


def test_the_move_is_the_same_when_unseen_cards_are_exchanged():
    rng, changed = random.Random(3), 0
    for _ in range(3):
        for deal in list(positions(rng))[:-1:3]:
            other = exchanged(rng, deal, deal.to_move, swaps=4)
            if legal_moves(other) == legal_moves(deal):
                changed += other.dealt != deal.dealt
                moves = {expert.choose(view_of(each, deal.to_move), Match(), WORK, 5) for each in (deal, other)}
                assert len(moves) == 1
    assert changed > 15


def test_threads_do_not_disturb_each_other():
    def move(view):
        return expert.choose(view, Match(), WORK, 1)

    asked = views(4, 3)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(move, asked)) == [move(view) for view in asked]


def test_every_legal_move_has_a_chance():
    for view in views(5, 6 if COMPILED else 1):
        if view.phase is not Phase.AUCTION:
            chances = expert.chances(view, Effort(work=3), 0)
            assert list(chances) == list(view.legal)
            assert all(0 <= chance <= 1 + 1e-9 for chance in chances.values())


def test_the_chances_are_the_declarers_whoever_asks():
    def made(deal):
        return deal.phase is Phase.TRICKS and deal.pair is not None and deal.points[deal.declarer % 2] >= deal.target

    rng = random.Random(6)
    for side in (0, 1):
        deal = find(rng, lambda deal, side=side: made(deal) and (deal.to_move - deal.declarer) % 2 == side, STANDARD)
        assert max(expert.chances(view_of(deal, deal.to_move), WORK, 0).values()) == pytest.approx(1)


def test_there_are_no_chances_during_the_auction():
    deal = random_deal(random.Random(7), STANDARD)
    with pytest.raises(ValueError, match="after the auction"):
        expert.chances(view_of(deal, deal.to_move), WORK, 0)


def worth(match, they_declare, outcome, stake=1):
    return payoffs(STANDARD, match, 0, 1)[(stake * 2 + they_declare) * 3 + outcome]


def test_in_a_match_of_one_deal_only_winning_it_counts():
    one = Match(1)
    assert worth(one, False, codes.MADE) == worth(one, True, codes.FAILED, stake=4) == pytest.approx(0.5)
    assert worth(one, False, codes.FAILED) == worth(one, True, codes.MADE) == pytest.approx(-0.5)


def test_in_a_longer_match_failing_costs_more_than_letting_them_make():
    assert worth(Match(6), False, codes.FAILED) < worth(Match(6), True, codes.MADE) < 0


def test_a_side_about_to_lose_the_match_has_nothing_to_fear_from_a_higher_stake():
    behind = Match(6, (0, 5))
    assert worth(behind, True, codes.MADE, stake=2) == worth(behind, True, codes.MADE)
    assert worth(behind, True, codes.FAILED, stake=2) > worth(behind, True, codes.FAILED)
