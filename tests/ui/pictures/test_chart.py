import io

import pytest
from PIL import Image

from bot.ui.pictures import colours, draw_chart


def top_of_line(picture):
    """The highest row in which the line's own colour appears."""
    image = Image.open(io.BytesIO(picture.data))
    return image.tobytes().index(bytes(colours.SIDES[0])) // (3 * image.width)


@pytest.mark.parametrize("values", [[], [1000], [5, 5, 5], [-3.5, 0.25], [0.2, 0.3], [0, 1e9], range(5000)], ids=len)
def test_any_number_of_values_makes_a_chart(values):
    picture = draw_chart(values, marks=[0, 9999], cursor=9999)
    assert (picture.filename, Image.open(io.BytesIO(picture.data)).format) == ("chart.png", "PNG")
    assert len(picture.data) < 100_000


def test_a_chance_is_drawn_on_a_fixed_scale():
    low, even, high = (top_of_line(draw_chart([chance] * 3, percent=True)) for chance in (0, 0.5, 1))
    assert low - even == pytest.approx(even - high, abs=1)
    assert low - high > 200


def test_one_peak_among_thousands_is_kept():
    values = [0.1] * 5000
    values[1234] = 1
    assert top_of_line(draw_chart(values, percent=True)) < 40


def test_marks_and_the_cursor_show():
    options = [{}, {"marks": [1]}, {"cursor": 0}, {"cursor": 1}]
    assert len({draw_chart([0.2, 0.9, 0.4], percent=True, **each) for each in options}) == len(options)
