"""The faces with which a seat reacts, each drawn on a square of 100 units."""

from functools import lru_cache

from bot.tables.values import Reaction
from bot.ui.pictures import colours
from bot.ui.pictures.icons import Icon, icon
from bot.ui.pictures.shapes import Pen, Sprite, box, curve, glow, stacked


def _thumb(pen: Pen) -> None:
    pen.box(17, 46, 31, 78, 3)
    pen.box(35, 44, 68, 78, 7)
    pen.polygon((35, 50), (47, 32), (58, 36), (55, 50))
    pen.line((53, 23), (50, 40), width=13)
    for finger, reach in enumerate((78, 77, 74, 70)):
        pen.line((58, 47 + 9 * finger), (reach, 47 + 9 * finger), width=8)


def _dismay(pen: Pen) -> None:
    for x, way in ((34, 1), (66, -1)):
        pen.disc(x, 46, 6.5)
        pen.line((x - 10 * way, 35), (x + 6 * way, 27), width=5)
    pen.line(*curve((32, 76), (40, 61), (60, 61), (68, 76)), width=7)


def _surprise(pen: Pen) -> None:
    for x in (33, 67):
        pen.disc(x, 42, 7)
        pen.line(*curve((x - 9, 28), (x - 4, 22), (x + 4, 22), (x + 9, 28)), width=4.5)
    pen.box(39, 56, 61, 85, 11)


def _grin(pen: Pen) -> None:
    for x in (33, 67):
        pen.line(*curve((x - 9, 43), (x - 5, 31), (x + 5, 31), (x + 9, 43)), width=6)
    pen.polygon(*curve((24, 56), (28, 91), (72, 91), (76, 56)))
    pen.box(31, 60, 69, 66, 3, ink=0)


_FEATURES: dict[Reaction, Icon] = {
    Reaction.WELL_PLAYED: _thumb,
    Reaction.OH_NO: _dismay,
    Reaction.WOW: _surprise,
    Reaction.THANKS: _grin,
}


@lru_cache(maxsize=16)
def reaction_face(reaction: Reaction, size: int) -> Sprite:
    rim = (size + 10, size + 10)
    return stacked(
        (glow(rim, rim[0] // 2, 4, 200), colours.SHADE),
        (box(rim, rim[0] // 2), colours.PAPER),
        (box((size, size), size // 2), colours.GOLD),
        (icon(_FEATURES[reaction], size), colours.INK),
    )
