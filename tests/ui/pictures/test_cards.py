import io

from PIL import Image

from bot.engine import DECK
from bot.ui.pictures import draw_emoji


def test_each_card_has_its_own_emoji_within_discords_limits():
    files = {draw_emoji(card) for card in DECK}
    assert len(files) == 32
    for data in files:
        image = Image.open(io.BytesIO(data))
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert (image.getpixel((0, 0))[3], image.getpixel((64, 64))[3]) == (0, 255)
        assert len(data) < 256 * 1024


def test_four_colours_give_each_suit_its_own():
    def inks(four_colour):
        files = (draw_emoji(jack, four_colour=four_colour) for jack in DECK[::8])
        return {Image.open(io.BytesIO(data)).getpixel((92, 92)) for data in files}

    assert (len(inks(False)), len(inks(True))) == (2, 4)
