"""Card faces and backs. A face is one large rank and one large suit, so that it reads at any size."""

from functools import lru_cache

from PIL import Image

from bot.engine import Card, Suit
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Paint
from bot.ui.pictures.colours import Colour, colour_of
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.shapes import Mask, Pen, Size, box, glow

_EMOJI = (128, 128)
_ROOMY = 88  # a card this wide has its rank and suit in opposite corners


def lay_card(
    canvas: Canvas, card: Card, size: Size, x: float, y: float, *, ring: Colour | None = None, dim: bool = False
) -> None:
    _lay(canvas, _face(card, size, canvas.four_colour), x, y, ring)
    if ring:
        canvas.paint(box(size, _radius(size), 44), ring, x, y)
    if dim:
        canvas.paint(box(size, _radius(size), 66), colours.SHADE, x, y)


def lay_back(canvas: Canvas, size: Size, x: float, y: float) -> None:
    _lay(canvas, _back(size), x, y)


def lay_suit(canvas: Canvas, suit: Suit | None, size: Size, x: float, y: float) -> None:
    """A card that shows only a suit, or that there is none."""
    _lay(canvas, Image.new("RGB", size, colours.PAPER), x, y)
    canvas.paint(*suit_sign(suit, size[0] * 3 // 4, canvas.four_colour), x, y)


def suit_sign(suit: Suit | None, size: int, four_colour: bool) -> Paint:
    if suit is None:
        return icon(icons.none, size), colours.INK
    return icon(icons.SUITS[suit], size), colour_of(suit, four_colour)


def draw_emoji(card: Card, *, four_colour: bool = False) -> bytes:
    """A square PNG of a card for a button. Its grey edge holds it together on a white page."""
    canvas = Canvas(Image.new("RGB", _EMOJI, colours.PAPER))
    suit, colour = suit_sign(card.suit, 60, four_colour)
    canvas.row([(_rank(card, 80 if card.rank == "T" else 90, 62), colour)], 8, 39 if card.rank == "T" else 42, align=0)
    canvas.paint(suit, colour, 92, 92)
    canvas.paint(box(_EMOJI, 18, outline=3), (128, 132, 142), 64, 64)
    canvas.image.putalpha(box(_EMOJI, 18))
    return canvas.png()


def _radius(size: Size) -> int:
    return min(size) // 10 + 2


def _lay(canvas: Canvas, face: Image.Image, x: float, y: float, ring: Colour | None = None) -> None:
    width, height = face.size
    radius = _radius(face.size)
    if ring:
        edge = 7 if width >= _ROOMY else 5
        canvas.paint(box((width + 2 * edge, height + 2 * edge), radius + edge), ring, x, y)
    elif width >= _ROOMY:
        canvas.paint(glow(face.size, radius, 4, 150), colours.SHADE, x, y + 3)
    canvas.paint(box(face.size, radius), face, x, y)


def _rank(card: Card, size: int, room: int) -> Mask:
    """The rank, narrowed if need be: a ten has two figures."""
    mask = lettering("10" if card.rank == "T" else card.rank, size)
    room = room * 9 // 8 if card.rank == "T" else room
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=384)
def _face(card: Card, size: Size, four_colour: bool) -> Image.Image:
    width, height = size
    canvas = Canvas(Image.new("RGB", size, colours.PAPER))
    colour = colour_of(card.suit, four_colour)
    shape = icons.SUITS[card.suit]
    if width > height:
        rank = _rank(card, height * 7 // 8, width * 2 // 5)
        canvas.row([(rank, colour), (icon(shape, height * 2 // 3), colour)], width / 2, height / 2)
    elif width < _ROOMY:
        canvas.paint(_rank(card, height * 12 // 25, width * 7 // 10), colour, width / 2, height * 0.27)
        canvas.paint(icon(shape, height * 2 // 5), colour, width / 2, height * 0.73)
    else:
        canvas.row([(_rank(card, height * 12 // 25, width * 3 // 5), colour)], width * 0.08, height * 0.25, align=0)
        canvas.paint(icon(shape, width * 3 // 5), colour, width * 0.62, height * 0.72)
        for point in range(card.points):  # what the card is worth, for those still learning
            canvas.paint(box((11, 11), 5), (196, 150, 40), width * 0.14, height * 0.9 - 15 * point)
    return canvas.image


@lru_cache(maxsize=4)
def _back(size: Size) -> Image.Image:
    width, height = size
    lattice = Pen(size)
    for start in range(-height, width + height, 14):
        lattice.line((start, 0), (start + height, height), width=1.5, ink=70)
        lattice.line((start, height), (start + height, 0), width=1.5, ink=70)
    canvas = Canvas(Image.new("RGB", size, colours.CARD_BACK))
    canvas.paint(lattice.mask(), colours.GOLD, width / 2, height / 2)
    canvas.paint(box((width + 8, height + 8), _radius(size) + 4, outline=9), colours.PAPER, width / 2, height / 2)
    canvas.paint(box((58, 58), 29), colours.CARD_BACK, width / 2, height / 2)
    canvas.paint(box((58, 58), 29, outline=2), colours.GOLD, width / 2, height / 2)
    canvas.write("?", 46, colours.PAPER, width / 2, height / 2)
    return canvas.image
