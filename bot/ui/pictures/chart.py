"""A line chart of a rating, or of a chance."""

import math
from collections.abc import Sequence

from PIL import Image

from bot.ui.pictures import colours
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.scene import Picture
from bot.ui.pictures.shapes import Pen, Point, box

_SIZE = (896, 336)
_LEFT, _TOP, _RIGHT, _BOTTOM = 124, 36, 864, 300
_BACKGROUND = (12, 44, 36)
_COLUMNS = 180  # the most points that the line has room for


def draw_chart(
    values: Sequence[float], *, percent: bool = False, marks: Sequence[int] = (), cursor: int | None = None
) -> Picture:
    """`marks` and `cursor` are indices into `values`. The value at the cursor, or else the last, is written out."""
    levels = [0, 0.5, 1] if percent else _levels(values)
    canvas = Canvas(Image.new("RGB", _SIZE, _BACKGROUND))

    def height_of(value: float) -> float:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return _BOTTOM - (_BOTTOM - _TOP) * min(max(share, 0), 1)

    for level in levels:
        canvas.paint(box((_RIGHT - _LEFT, 2), 0, 60), colours.MUTED, (_LEFT + _RIGHT) / 2, height_of(level))
        if values:
            canvas.row([(lettering(_label(level, percent), 32), colours.MUTED)], _LEFT - 20, height_of(level), align=1)
    if values:
        shares = [index / (len(values) - 1) for index in range(len(values))] if len(values) > 1 else [0.5]
        points = [(_LEFT + (_RIGHT - _LEFT) * at, height_of(value)) for at, value in zip(shares, values, strict=True)]
        _draw_line(canvas, _thinned(points))
        chosen = len(points) - 1 if cursor is None else min(max(cursor, 0), len(points) - 1)
        if cursor is not None:
            canvas.paint(box((3, _BOTTOM - _TOP), 0, 170), colours.GOLD, points[chosen][0], (_TOP + _BOTTOM) / 2)
        for index in marks:
            if 0 <= index < len(points):
                canvas.paint(box((30, 30), 15), colours.PAPER, *points[index])
                canvas.paint(box((22, 22), 11), colours.RED, *points[index])
        _draw_value(canvas, _label(values[chosen], percent), *points[chosen])
    return Picture("chart.png", canvas.png())


def _label(value: float, percent: bool) -> str:
    return f"{value:.0%}" if percent else str(round(value)).replace("-", "−")


def _levels(values: Sequence[float]) -> list[float]:
    """A few round whole numbers that enclose the values."""
    low, high = min(values, default=0), max(values, default=0)
    rough = max((high - low) / 3, 1)
    step = next(step for times in (1, 2, 5, 10) if (step := times * 10 ** math.floor(math.log10(rough))) >= rough)
    flat = low == high
    return [step * level for level in range(math.floor(low / step) - flat, math.ceil(high / step) + flat + 1)]


def _thinned(points: list[Point]) -> list[Point]:
    """Fewer points with the same ends, peaks and troughs."""
    if len(points) <= _COLUMNS:
        return points
    run = math.ceil(2 * len(points) / _COLUMNS)
    runs = (points[start : start + run] for start in range(0, len(points), run))
    extremes = {pick(each, key=lambda point: point[1]) for each in runs for pick in (min, max)}
    return sorted({points[0], *extremes, points[-1]})


def _draw_line(canvas: Canvas, points: list[Point]) -> None:
    pen = Pen(_SIZE, supersample=2)
    pen.polygon((points[0][0], _BOTTOM), *points, (points[-1][0], _BOTTOM), ink=44)
    pen.line(*points, width=6 if len(points) < _COLUMNS / 2 else 4)
    canvas.paint(pen.mask(), colours.SIDES[0], _SIZE[0] / 2, _SIZE[1] / 2)


def _draw_value(canvas: Canvas, text: str, x: float, y: float) -> None:
    canvas.paint(box((18, 18), 9), colours.GOLD, x, y)
    chip = Chip(colours.GOLD, [(lettering(text, 34), colours.INK)])
    x = min(max(x, _LEFT + chip.width / 2), _SIZE[0] - 10 - chip.width / 2)
    canvas.chips([chip], x, y - 44 if y > _TOP + 40 else y + 44)
