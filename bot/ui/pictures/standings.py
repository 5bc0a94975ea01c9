"""An event's standings: a row for each player or pair, with its points and tie-breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.ui.pictures import colours
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.festive import cup
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import fitted_name, lettering
from bot.ui.pictures.scene import Nameplate, Picture
from bot.ui.pictures.shapes import box

TIE_BREAKS = "ABC"  # their headings, which the text beside the picture explains

_WIDTH, _ROW, _MARGIN = 896, 56, 12
_NAMES_LEFT, _NAMES_WIDTH, _AMPERSAND = 88, 430, 32
_POINTS_RIGHT, _TIE_BREAKS_RIGHT = 612, (696, 786, 876)
_BACKGROUND = (12, 44, 36)


class StandingsRow(NamedTuple):
    """The figures come ready written. A player or pair that has withdrawn is dimmed."""

    place: int
    names: tuple[Nameplate, ...]
    points: str
    tie_breaks: tuple[str, str, str]
    withdrawn: bool = False


def draw_standings(rows: Sequence[StandingsRow]) -> Picture:
    canvas = Canvas(Image.new("RGB", (_WIDTH, 2 * _MARGIN + _ROW * (len(rows) + 1)), _BACKGROUND))
    canvas.row([(icon(cup, 40), colours.GOLD)], _POINTS_RIGHT, _MARGIN + _ROW / 2, align=1)
    for heading, right in zip(TIE_BREAKS, _TIE_BREAKS_RIGHT, strict=True):
        canvas.row([(lettering(heading, 32), colours.PAPER)], right, _MARGIN + _ROW / 2, align=1)
    for position, row in enumerate(rows, 1):
        y = _MARGIN + _ROW * (position + 0.5)
        if position % 2:
            canvas.paint(box((_WIDTH - 16, _ROW), 12, 70), colours.FELT, _WIDTH / 2, y)
        if row.place in colours.MEDALS:
            canvas.chips([Chip(colours.MEDALS[row.place], [(lettering(str(row.place), 32), colours.INK)], 44)], 44, y)
        else:
            canvas.write(str(row.place), 32, colours.MUTED, 44, y)
        ink = colours.MUTED if row.withdrawn else colours.PAPER
        canvas.row([(lettering(*_names(row)), ink)], _NAMES_LEFT, y, align=0)
        canvas.row([(lettering(row.points, 36), colours.GOLD)], _POINTS_RIGHT, y, align=1)
        for figure, right in zip(row.tie_breaks, _TIE_BREAKS_RIGHT, strict=True):
            canvas.row([(lettering(figure, 28), colours.MUTED)], right, y, align=1)
    return Picture("standings.png", canvas.png())


def _names(row: StandingsRow) -> tuple[str, int]:
    """The text and its size."""
    width = (_NAMES_WIDTH - _AMPERSAND * (len(row.names) - 1)) // len(row.names)
    fitted = [fitted_name(each.name, each.username, row.place - 1, width) for each in row.names]
    return " & ".join(text for text, _size in fitted), min(size for _text, size in fitted)
