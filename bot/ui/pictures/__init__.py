"""Pictures of the game. Each is a pure function of its arguments, holds no translated word, and is safe in a thread."""

import io
from collections.abc import Sequence

from PIL import Image

from bot.engine import Card, Deal
from bot.ui.pictures.scene import Nameplate, Picture, Scene

__all__ = ["Nameplate", "Picture", "Scene", "draw_chart", "draw_emoji", "draw_hands", "draw_open_trick", "draw_table"]


def _felt(size: tuple[int, int], kind: str) -> bytes:
    file = io.BytesIO()
    Image.new("RGB", size, (20, 90, 60)).save(file, kind)
    return file.getvalue()


def draw_table(scene: Scene, *, four_colour: bool = False) -> Picture:
    return Picture("table.jpg", _felt((840, 520), "JPEG"))


def draw_hands(scene: Scene, *, four_colour: bool = False) -> Picture:
    return Picture("hands.jpg", _felt((840, 520), "JPEG"))


def draw_open_trick(
    deal: Deal,
    names: Sequence[Nameplate],
    *,
    mark: Card | None = None,
    better: Card | None = None,
    four_colour: bool = False,
) -> Picture:
    return Picture("review.jpg", _felt((840, 520), "JPEG"))


def draw_chart(
    values: Sequence[float], *, percent: bool = False, marks: Sequence[int] = (), cursor: int | None = None
) -> Picture:
    return Picture("chart.png", _felt((840, 320), "PNG"))


def draw_emoji(card: Card, *, four_colour: bool = False) -> bytes:
    return _felt((128, 128), "PNG")
