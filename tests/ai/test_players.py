import random

import pytest

from bot.ai import Effort, Level, choose, simple_move
from bot.engine import PRESETS, Call, Phase, Rules, play, view_of
from tests.deals import exchanged, find, positions, random_deal

EFFORT = Effort(work=2)
HABITS = [Level.EASY, Level.NORMAL]


@pytest.mark.parametrize("level", HABITS)
def test_every_move_is_legal_under_any_house_rules(level):
    rng, phases = random.Random(1), set()
    for _ in range(100):
        for deal in positions(rng):
            if not deal.over:
                view = view_of(deal, deal.to_move)
                assert choose(view, level) in view.legal
                assert simple_move(view) in view.legal
                phases.add(deal.phase)
    assert phases == set(Phase) - {Phase.FINISHED, Phase.VOID}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_levels_finish_a_deal_together(preset):
    rng = random.Random(2)
    finished = 0
    for _ in range(4):
        deal, levels = random_deal(rng, PRESETS[preset]), rng.sample([*Level, Level.NORMAL], 4)
        while not deal.over:
            deal = play(deal, choose(view_of(deal, deal.to_move), levels[deal.to_move], effort=EFFORT))
        finished += deal.phase is Phase.FINISHED
    assert finished


@pytest.mark.parametrize("level", Level)
def test_a_move_is_the_same_when_unseen_cards_are_exchanged(level):
    rng, changed = random.Random(3), 0
    for _ in range(25):
        deal = rng.choice(list(positions(rng)))
        if not deal.over:
            other = exchanged(rng, deal, deal.to_move, swaps=6)
            changed += other.dealt != deal.dealt
            moves = [choose(view_of(each, deal.to_move), level, effort=EFFORT, seed=7) for each in (deal, other)]
            assert moves[0] == moves[1]
    assert changed > 10


def test_a_seat_that_is_not_to_move_is_refused():
    deal = random_deal(random.Random(4), PRESETS["standard"])
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(view_of(deal, deal.dealer), Level.NORMAL)


@pytest.mark.parametrize("phase", [Phase.AUCTION, Phase.DOUBLING, Phase.SECOND_BID, Phase.SINGLE_HAND])
def test_the_simple_move_never_takes_a_risk(phase):
    deal = find(
        random.Random(5), lambda deal: deal.phase is phase, Rules(doubling="set", second_bid=True, single_hand=True)
    )
    assert simple_move(view_of(deal, deal.to_move)) is Call.PASS
