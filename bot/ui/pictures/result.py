"""A match's result, as a picture to show a friend."""

from collections.abc import Sequence

from bot.engine.seats import seats_of_side
from bot.ui.pictures import colours
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.corners import signed
from bot.ui.pictures.festive import cup, draw_confetti, draw_rays
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import fitted_name, lettering
from bot.ui.pictures.scene import Nameplate, Picture
from bot.ui.pictures.seats import draw_avatar, draw_reaction
from bot.ui.pictures.shapes import box
from bot.ui.pictures.sixes import six

_SIZE = (896, 528)
_WIDTH = 848  # of a side's band


def draw_result(
    names: Sequence[Nameplate], score: tuple[int, int], winners: int | None, *, sixes: bool = False
) -> Picture:
    """The winners in gold under the cup, and the others below. A draw has no gold."""
    canvas = Canvas.felt(_SIZE, False)
    first = winners or 0
    if winners is not None:
        draw_rays(canvas, colours.GOLD)
        draw_confetti(canvas, 330)
    canvas.paint(icon(cup, 150), colours.MUTED if winners is None else colours.GOLD, _SIZE[0] / 2, 88)
    canvas.write("29", 50, colours.SHADE, _SIZE[0] / 2, 58)
    bands = ((256, 164), (430, 164)) if winners is None else ((268, 208), (450, 132))
    for side, (y, height) in zip((first, 1 - first), bands, strict=True):
        _draw_side(canvas, names, side, score[side], y, height, won=side == winners, sixes=sixes)
    return Picture("result.jpg", canvas.jpeg())


def _draw_side(
    canvas: Canvas, names: Sequence[Nameplate], side: int, score: int, y: int, height: int, *, won: bool, sixes: bool
) -> None:
    """A band with the partners' names on the left and their score on the right."""
    middle, ink = _SIZE[0] / 2, colours.GOLD if won else colours.PAPER
    canvas.paint(box((_WIDTH, height), 26, 235), colours.SHADE, middle, y)
    if won:
        canvas.paint(box((_WIDTH, height), 26, outline=5), colours.GOLD, middle, y)
    for seat, way in zip(seats_of_side(side), (-1, 1), strict=True):
        player, row = names[seat], y + way * height * 0.22
        draw_avatar(canvas, player, seat, height // 3, 86, row)
        name = lettering(*fitted_name(player.name, player.username, seat, 400, height * 3 // 10))
        canvas.row([(name, ink)], 140, row, align=0)
        draw_reaction(canvas, player, 86, row)
    canvas.write(signed(score), height * 11 // 20, ink, 626 if sixes else 720, y)
    if sixes:
        canvas.put(six.__wrapped__(side, score, height * 3 // 5), 786, y)
