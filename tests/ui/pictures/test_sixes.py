import pytest

from bot.ui.pictures import colours
from bot.ui.pictures.sixes import six

PIPS = [(x, y) for y in (20, 58, 96) for x in (21, 63)]


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("score", range(-8, 9))
def test_a_six_shows_a_red_pip_for_each_point_won_and_a_black_one_for_each_lost(side, score):
    seen = [six(side, score).getpixel(place)[:3] for place in PIPS]
    assert seen.count(colours.RED) == min(max(score, 0), 6)
    assert seen.count(colours.INK) == min(max(-score, 0), 6)
