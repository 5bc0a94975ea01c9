"""The score as it is kept at a real table: a six, partly covered. Red pips are points won, and black ones lost."""

from functools import lru_cache

from PIL import Image

from bot.engine import Suit
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.icons import icon
from bot.ui.pictures.shapes import Pen, Size, Sprite, box, stacked

_SUITS = ((Suit.HEARTS, Suit.SPADES), (Suit.DIAMONDS, Suit.CLUBS))  # each side's red six and black six
_WIDTH, _HEIGHT = 84, 116  # the units in which a six is laid out
_COLUMNS, _ROWS = (21, 63), (20, 58, 96)
_PIP = 28


@lru_cache(maxsize=32)
def six(side: int, score: int, width: int = _WIDTH) -> Sprite:
    """The card that covers it is face down, in the side's colour. It lies aslant to show an odd number."""
    unit, shown = width / _WIDTH, min(abs(score), 6)
    size = (width, round(_HEIGHT * unit))
    suit = _SUITS[side][score < 0]
    canvas = Canvas(Image.new("RGB", size, colours.PAPER))
    for pip in range(shown):
        sign = icon(icons.SUITS[suit], round(_PIP * unit))
        canvas.paint(sign, colours.colour_of(suit, False), _COLUMNS[pip % 2] * unit, _ROWS[pip // 2] * unit)
    if shown < 6:
        _cover(canvas, side, shown, unit)
    return stacked((box(size, width // 9), canvas.image))


def _cover(canvas: Canvas, side: int, shown: int, unit: float) -> None:
    width, height = canvas.image.size
    back = _back(side, (2 * width, 2 * height), unit) if shown % 2 else _back(side, (width, height), unit)
    if shown % 2:  # its top edge runs between the two pips of a row
        sheet = Image.new("RGBA", (4 * height, 4 * height))
        sheet.paste(back, (2 * height - width, 2 * height))
        cover = sheet.rotate(45, Image.Resampling.BICUBIC)
        canvas.paint(cover.getchannel("A"), cover, width / 2 + unit, _ROWS[shown // 2] * unit)
    else:
        top = (_ROWS[shown // 2] - 20) * unit
        canvas.paint(back.getchannel("A"), back, width / 2, top + height / 2)


def _back(side: int, size: Size, unit: float) -> Image.Image:
    width, height = size
    lattice = Pen(size, supersample=2)
    for start in range(-height, width + height, round(16 * unit)):
        lattice.line((start, 0), (start + height, height), width=2 * unit, ink=60)
        lattice.line((start, height), (start + height, 0), width=2 * unit, ink=60)
    back = Image.new("RGB", size, colours.SIDES[side])
    back.paste(colours.SHADE, mask=lattice.mask())
    back.paste(colours.SHADE, mask=box.__wrapped__(size, round(9 * unit), 150, round(2.5 * unit)))
    back.putalpha(box.__wrapped__(size, round(9 * unit)))
    return back
