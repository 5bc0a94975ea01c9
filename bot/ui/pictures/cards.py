"""Card faces and backs. A face is one large rank and one large suit, so that it reads at any size."""

from functools import lru_cache

from PIL import Image

from bot.engine import Card, Suit
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Paint
from bot.ui.pictures.colours import Colour, colour_of
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.shapes import Mask, Pen, Size, Sprite, box, glow, stacked

TABLE_CARD = (120, 164)

_EMOJI = (128, 128)
_ROOMY = 88  # a card this wide has its rank and suit in opposite corners


@lru_cache(maxsize=512)
def card_face(card: Card, size: Size, four_colour: bool, ring: Colour | None = None, dim: bool = False) -> Sprite:
    """A ring picks a card out, and tints its paper; a dim card is out of play."""
    paper = Image.new("RGB", size, colours.PAPER)
    if ring or dim:
        paper = Image.blend(paper, Image.new("RGB", size, ring or colours.FELT_EDGE), 0.16 if ring else 0.24)
    _print_face(Canvas(paper), card, colour_of(card.suit, four_colour))
    return _cut_out(paper, ring)


@lru_cache(maxsize=16)
def suit_face(suit: Suit | None, size: Size, four_colour: bool) -> Sprite:
    """A card that shows only a suit, or that there is none."""
    canvas = Canvas(Image.new("RGB", size, colours.PAPER))
    canvas.paint(*suit_sign(suit, size[0] * 3 // 4, four_colour), size[0] / 2, size[1] / 2)
    return _cut_out(canvas.image)


@lru_cache(maxsize=4)
def card_back(size: Size) -> Sprite:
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
    return _cut_out(canvas.image)


def suit_sign(suit: Suit | None, size: int, four_colour: bool) -> Paint:
    if suit is None:
        return icon(icons.none, size), colours.INK
    return icon(icons.SUITS[suit], size), colour_of(suit, four_colour)


@lru_cache(maxsize=64)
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


def _cut_out(paper: Image.Image, ring: Colour | None = None) -> Sprite:
    """Round the corners, and lay the card on its ring or its shadow."""
    width, height = paper.size
    radius = _radius(paper.size)
    card = (box(paper.size, radius), paper)
    if ring:
        edge = 7 if width >= _ROOMY else 5
        return stacked((box((width + 2 * edge, height + 2 * edge), radius + edge), ring), card)
    return stacked((glow(paper.size, radius, 3, 170), colours.SHADE), card) if width >= _ROOMY else stacked(card)


def _rank(card: Card, size: int, room: int) -> Mask:
    """The rank, narrowed if need be: a ten has two figures."""
    mask = lettering("10" if card.rank == "T" else card.rank, size)
    room = room * 9 // 8 if card.rank == "T" else room
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.LANCZOS)


def _print_face(canvas: Canvas, card: Card, colour: Colour) -> None:
    width, height = canvas.image.size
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
