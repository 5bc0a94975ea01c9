"""What makes a picture an occasion: rays, confetti, a seal, a cup and a card at an angle."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageChops

from bot.ui.pictures import colours
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.colours import Colour
from bot.ui.pictures.shapes import Mask, Pen, Point, Size, Sprite, curve

_RAYS = 14
_CONFETTI = (colours.GOLD, colours.PAPER, colours.FLAME, *colours.SIDES)


def draw_rays(canvas: Canvas, colour: Colour) -> None:
    canvas.image.paste(colour, mask=_rays(canvas.image.size))


def draw_confetti(canvas: Canvas, height: int) -> None:
    """Over the top of the picture, thinning out down to this height. It always falls the same way."""
    chance = random.Random(29)
    for piece in range(70):
        x, y = chance.uniform(0, canvas.image.width), height * chance.random() ** 1.6
        pen = Pen((24, 24))
        pen.line(*(_round((12, 12), piece * 47 + turn, 6) for turn in (0, 180)), width=7)
        canvas.paint(pen.mask(), _CONFETTI[piece % len(_CONFETTI)], x, y)


def tilted(sprite: Sprite, degrees: float) -> Sprite:
    padded = sprite.crop((-2, -2, sprite.width + 2, sprite.height + 2))  # so that its edges are smoothed too
    return padded.rotate(degrees, Image.Resampling.BILINEAR, expand=True)


def seal(pen: Pen) -> None:
    pen.polygon(*[_round((50, 50), 10 * step, 43 if step % 2 else 50) for step in range(36)])


def cup(pen: Pen) -> None:
    for x in (20, 80):
        pen.disc(x, 28, 18)
        pen.disc(x, 28, 11, ink=0)
    bowl = curve((22, 4), (20, 44), (32, 58), (45, 63)) + curve((45, 63), (46, 74), (44, 80), (34, 84))
    pen.polygon(*bowl, *[(100 - x, y) for x, y in reversed(bowl)])
    pen.box(18, 0, 82, 8, 3)
    pen.box(26, 86, 74, 98, 3)


def _round(centre: Point, degrees: float, radius: float) -> Point:
    return centre[0] + radius * math.sin(math.radians(degrees)), centre[1] - radius * math.cos(math.radians(degrees))


@lru_cache(maxsize=1)
def _rays(size: Size) -> Mask:
    """Bright in the middle, and fading outwards."""
    pen, centre, step = Pen(size, supersample=2), (size[0] / 2, size[1] / 2), 360 / _RAYS
    pen.box(0, 0, *size, 0, 90)
    for ray in range(_RAYS):
        pen.polygon(centre, *(_round(centre, step * (ray + edge), size[0]) for edge in (-0.25, 0.25)), ink=220)
    fade = ImageChops.invert(Image.radial_gradient("L")).resize(size, Image.Resampling.BILINEAR)
    return ImageChops.multiply(pen.mask(), fade)
