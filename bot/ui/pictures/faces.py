"""The faces of the computers' cast: six animals, each drawn in flat colours on a square of 100 units."""

from collections.abc import Callable
from functools import lru_cache

from bot.ui.pictures.colours import INK, PAPER, Colour
from bot.ui.pictures.shapes import Pen, Point, Sprite, curve, stacked

_ORANGE, _RUST = (250, 160, 40), (222, 88, 34)
_BROWN, _TAN = (132, 86, 56), (232, 196, 150)
_LEAF, _MOSS, _LIME = (70, 190, 80), (104, 112, 44), (196, 208, 104)
_GREY, _SLATE, _PINK, _RED = (176, 184, 200), (124, 134, 156), (240, 170, 176), (226, 44, 52)


class _Layers:
    """A face being drawn: each call gives a pen for one more colour, over the others."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pens: list[tuple[Pen, Colour]] = []

    def __call__(self, colour: Colour) -> Pen:
        self._pens.append((Pen((self._size, self._size), self._size / 100), colour))
        return self._pens[-1][0]

    def discs(self, colour: Colour, x: float, y: float, radius: float) -> None:
        """One on each side of the middle."""
        pen = self(colour)
        pen.disc(x, y, radius)
        pen.disc(100 - x, y, radius)

    def polygons(self, colour: Colour, *points: Point) -> None:
        """One on each side of the middle."""
        pen = self(colour)
        pen.polygon(*points)
        pen.polygon(*[(100 - x, y) for x, y in points])

    def eyes(self, x: float, y: float) -> None:
        self.discs(INK, x, y, 6)
        self.discs(PAPER, x + 1.5, y - 2, 1.8)

    def sprite(self) -> Sprite:
        return stacked(*((pen.mask(), colour) for pen, colour in self._pens))


def _tiger(draw: _Layers) -> None:
    draw.discs(_ORANGE, 21, 21, 16)
    draw.discs(INK, 21, 21, 8)
    draw(_ORANGE).disc(50, 55, 42)
    draw.discs(PAPER, 39, 74, 14)
    draw(INK).polygon((43, 13), (57, 13), (50, 38))
    draw.polygons(INK, (8, 48), (26, 55), (8, 59))
    draw.polygons(INK, (11, 67), (24, 66), (16, 78))
    draw.polygons(INK, (24, 34), (43, 41), (41, 45), (23, 38))
    draw(INK).polygon((41, 61), (59, 61), (50, 72))
    draw.eyes(34, 51)


def _tortoise(draw: _Layers) -> None:
    draw(_MOSS).polygon(*curve((1, 76), (-2, -18), (102, -18), (99, 76)))
    draw(_TAN).line((5, 76), (95, 76), width=10)
    plates = draw(_LIME)
    for start, end in (((36, 30), (28, 14)), ((64, 30), (72, 14)), ((26, 48), (7, 44)), ((74, 48), (93, 44))):
        plates.line(start, end, width=4)
    draw(_LIME).disc(50, 65, 31)
    draw(INK).line(*curve((40, 80), (45, 85), (55, 85), (60, 80)), width=3.5)
    draw.eyes(37, 63)


def _bear(draw: _Layers) -> None:
    draw.discs(_BROWN, 20, 22, 17)
    draw.discs(_TAN, 20, 22, 8)
    draw(_BROWN).disc(50, 55, 42)
    draw(_TAN).disc(50, 71, 21)
    nose = draw(INK)
    nose.box(40, 58, 60, 70, 6)
    nose.line(*curve((39, 77), (45, 84), (55, 84), (61, 77)), width=3.5)
    draw.eyes(32, 46)


def _parrot(draw: _Layers) -> None:
    head = draw(_LEAF)
    head.disc(50, 57, 40)
    for tip in ((32, 8), (50, 5), (68, 8)):
        head.line((50, 30), tip, width=10)
    draw.discs(PAPER, 29, 47, 12)
    draw(INK).disc(50, 76, 12)
    draw(_RED).polygon(*curve((50, 92), (18, 58), (40, 46), (50, 46)), *curve((50, 46), (60, 46), (82, 58), (50, 92)))
    draw.eyes(30, 47)


def _elephant(draw: _Layers) -> None:
    draw.discs(_SLATE, 22, 40, 22)
    draw.discs(_PINK, 18, 41, 11)
    draw.polygons(PAPER, (31, 62), (42, 68), (27, 88))
    head = draw(_GREY)
    head.disc(50, 42, 31)
    head.line(*curve((50, 60), (48, 84), (52, 94), (66, 88)), width=18)
    draw(_RED).polygon((38, 13), (62, 13), (50, 32))
    draw.eyes(37, 44)


def _fox(draw: _Layers) -> None:
    draw.polygons(_RUST, (10, 2), (46, 26), (12, 52))
    draw.polygons(INK, (16, 14), (33, 26), (17, 36))
    draw.polygons(_RUST, (51, 22), (24, 28), (2, 62), (51, 94))
    draw.polygons(PAPER, (2, 62), (28, 59), (51, 88), (51, 96), (26, 82))
    draw(INK).disc(50, 88, 8)
    draw.eyes(34, 52)


FACES: dict[str, Callable[[_Layers], None]] = {
    "bagha": _tiger,
    "kachua": _tortoise,
    "bhalu": _bear,
    "tota": _parrot,
    "hathi": _elephant,
    "lomri": _fox,
}


@lru_cache(maxsize=64)
def face(character: str, size: int) -> Sprite:
    layers = _Layers(size)
    FACES[character](layers)
    return layers.sprite()
