"""The suits and the signs that stand in for words, each drawn on a square of 100 units."""

import math
from collections.abc import Callable
from functools import lru_cache

from bot.engine import Suit
from bot.ui.pictures.shapes import Mask, Pen, Point, curve

Icon = Callable[[Pen], None]


@lru_cache(maxsize=256)
def icon(draw: Icon, size: int) -> Mask:
    pen = Pen((size, size), size / 100)
    draw(pen)
    return pen.mask()


def _mirrored(pen: Pen, half: list[Point]) -> None:
    pen.polygon(*half, *[(100 - x, y) for x, y in reversed(half)])


def _polar(degrees: float, radius: float) -> Point:
    return 50 + radius * math.sin(math.radians(degrees)), 52 - radius * math.cos(math.radians(degrees))


def _stem(pen: Pen) -> None:
    _mirrored(pen, curve((47, 55), (47, 80), (42, 92), (31, 99)))


def _spade(pen: Pen) -> None:
    _mirrored(pen, curve((50, 0), (36, 22), (6, 36), (6, 60)) + curve((6, 60), (6, 84), (40, 88), (50, 62)))
    _stem(pen)


def _heart(pen: Pen) -> None:
    _mirrored(pen, curve((50, 26), (42, -4), (2, -2), (2, 32)) + curve((2, 32), (2, 58), (36, 74), (50, 98)))


def _diamond(pen: Pen) -> None:
    _mirrored(pen, curve((50, 0), (39, 18), (25, 36), (9, 50)) + curve((9, 50), (25, 64), (39, 82), (50, 100)))


def _club(pen: Pen) -> None:
    for x, y, radius in ((50, 23, 22), (23, 60, 22), (77, 60, 22), (50, 52, 12)):
        pen.disc(x, y, radius)
    _stem(pen)


def _circle(pen: Pen) -> None:
    pen.disc(50, 50, 43)


def _lozenge(pen: Pen) -> None:
    corners = ((50, 5), (95, 50), (50, 95), (5, 50))
    pen.polygon(*corners)
    pen.line(*corners, corners[0], width=10)


SUITS: dict[Suit, Icon] = {Suit.SPADES: _spade, Suit.HEARTS: _heart, Suit.DIAMONDS: _diamond, Suit.CLUBS: _club}
SIDES: tuple[Icon, Icon] = (_circle, _lozenge)


def computer(pen: Pen) -> None:
    pen.line((50, 10), (50, 30), width=9)
    pen.disc(50, 10, 10)
    pen.box(6, 28, 94, 90, 18)
    pen.disc(31, 57, 11, ink=0)
    pen.disc(69, 57, 11, ink=0)


def away(pen: Pen) -> None:
    pen.disc(50, 50, 46)
    pen.disc(72, 34, 38, ink=0)


def dealer(pen: Pen) -> None:
    pen.polygon((0, 24), (44, 8), (70, 82), (26, 98))
    pen.box(32, -4, 104, 96, 14, ink=0)
    pen.box(40, 4, 96, 88, 9)


def target(pen: Pen) -> None:
    for radius, ink in ((50, 255), (39, 0), (28, 255), (17, 0), (9, 255)):
        pen.disc(50, 50, radius, ink)


def trump(pen: Pen) -> None:
    pen.polygon((14, 72), (6, 26), (32, 48), (50, 14), (68, 48), (94, 26), (86, 72))
    for x, y in ((8, 26), (50, 14), (92, 26)):
        pen.disc(x, y, 8)
    pen.box(14, 78, 86, 91, 4)


def none(pen: Pen) -> None:
    pen.disc(50, 50, 50)
    pen.disc(50, 50, 37, ink=0)
    pen.line((22, 78), (78, 22), width=13)


def secret(pen: Pen) -> None:
    pen.box(24, 2, 76, 80, 26)
    pen.box(37, 15, 63, 70, 13, ink=0)
    pen.box(12, 42, 88, 98, 10)
    pen.line((50, 62), (50, 78), width=12, ink=0)


def winning(pen: Pen) -> None:
    pen.polygon(*[_polar(36 * step, 23 if step % 2 else 52) for step in range(10)])


def tick(pen: Pen) -> None:
    pen.line((10, 54), (38, 80), (90, 22), width=20)


def cross(pen: Pen) -> None:
    pen.line((18, 18), (82, 82), width=20)
    pen.line((18, 82), (82, 18), width=20)


def goal(pen: Pen) -> None:
    pen.line((14, 8), (14, 94), width=11)
    pen.polygon((14, 6), (94, 6), (74, 33), (94, 60), (14, 60))


def again(pen: Pen) -> None:
    pen.line(*[_polar(degrees, 38) for degrees in range(-50, 240, 10)], width=14)
    pen.polygon((2, 6), (4, 48), (44, 42))


def thinking(pen: Pen) -> None:
    for x in (14, 50, 86):
        pen.disc(x, 50, 12)


def alone(pen: Pen) -> None:
    pen.disc(50, 26, 23)
    pen.box(12, 56, 88, 130, 30)


def onward(pen: Pen) -> None:
    pen.line((10, 50), (86, 50), width=15)
    pen.line((58, 22), (88, 50), (58, 78), width=15)


def rout(pen: Pen) -> None:
    pen.polygon((62, 0), (16, 58), (44, 58), (34, 100), (84, 38), (54, 38))
