"""The first three of an event or a season."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.pictures import colours
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.festive import cup, draw_confetti, draw_rays
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import fitted_name, lettering
from bot.ui.pictures.scene import Nameplate, Picture
from bot.ui.pictures.shapes import box

_SIZE = (896, 528)
_STEP = 280  # its width
_HEIGHTS = {1: 250, 2: 196, 3: 156}
_LINE = 54


class Placing(NamedTuple):
    """A player or a pair, with a figure that comes ready written. Those who tie share a place."""

    place: int
    names: tuple[Nameplate, ...]
    figure: str


def draw_podium(placings: Sequence[Placing]) -> Picture:
    """Up to three, the best first. It stands in the middle."""
    canvas = Canvas.felt(_SIZE, False)
    draw_rays(canvas, colours.GOLD)
    draw_confetti(canvas, 200)
    for placing, way in zip(placings, (0, -1, 1), strict=False):
        _draw_step(canvas, placing, _SIZE[0] / 2 + way * (_STEP + 10))
    return Picture("podium.jpg", canvas.jpeg())


def _draw_step(canvas: Canvas, placing: Placing, x: float) -> None:
    place = min(placing.place, 3)
    top, names_height = _SIZE[1] - _HEIGHTS[place], _LINE * len(placing.names) + 20
    canvas.paint(box((_STEP, 280), 18), colours.MEDALS[place], x, top + 140)
    canvas.write(str(placing.place), 84, colours.INK, x, top + _HEIGHTS[place] / 2 - 32)
    figure = [(lettering(placing.figure, 42), colours.PAPER)]
    canvas.chips([Chip(colours.SHADE, figure, 58)], x, top + _HEIGHTS[place] / 2 + 38)
    top -= names_height + 8
    canvas.paint(box((_STEP, names_height), 18, 235), colours.SHADE, x, top + names_height / 2)
    for line, player in enumerate(placing.names):
        name = lettering(*fitted_name(player.name, player.username, place - 1, _STEP - 24, 44))
        canvas.paint(name, colours.PAPER, x, top + 10 + _LINE * (line + 0.5))
    if place == 1:
        canvas.paint(icon(cup, 124), colours.GOLD, x, top - 66)
        canvas.write("29", 40, colours.SHADE, x, top - 91)
