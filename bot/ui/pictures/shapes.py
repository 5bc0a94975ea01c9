"""Smooth shapes, as masks to paint a colour through. What is cached is shared, so nothing may draw on it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.ui.pictures.colours import Colour

Mask = Image.Image
Sprite = Image.Image  # with premultiplied alpha, which Pillow pastes five times as fast as a colour through a mask
Point = tuple[float, float]
Size = tuple[int, int]

_SUPERSAMPLE = 4  # Pillow draws hard edges, so shapes are drawn large and then reduced


class Pen:
    """Draws one mask. An `ink` of 0 erases."""

    def __init__(self, size: Size, unit: float = 1, supersample: int = _SUPERSAMPLE) -> None:
        self._image = Image.new("L", (size[0] * supersample, size[1] * supersample))
        self._draw = ImageDraw.Draw(self._image)
        self._supersample = supersample
        self._scale = unit * supersample

    def polygon(self, *points: Point, ink: int = 255) -> None:
        self._draw.polygon(self._scaled(points), ink)

    def disc(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        self._draw.ellipse(self._corners(x - radius, y - radius, x + radius, y + radius), ink)

    def box(self, left: float, top: float, right: float, bottom: float, radius: float, ink: int = 255) -> None:
        self._draw.rounded_rectangle(self._corners(left, top, right, bottom), round(radius * self._scale), ink)

    def line(self, *points: Point, width: float, ink: int = 255) -> None:
        self._draw.line(self._scaled(points), ink, round(width * self._scale))
        for x, y in points:
            self.disc(x, y, width / 2, ink)

    def mask(self) -> Mask:
        return self._image.reduce(self._supersample)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _corners(self, left: float, top: float, right: float, bottom: float) -> tuple[float, float, float, float]:
        return left * self._scale, top * self._scale, right * self._scale - 1, bottom * self._scale - 1


def curve(start: Point, pull: Point, push: Point, end: Point) -> list[Point]:
    """Points along a cubic Bézier curve."""

    def along(t: float, axis: int) -> float:
        s = 1 - t
        return s**3 * start[axis] + 3 * s * s * t * pull[axis] + 3 * s * t * t * push[axis] + t**3 * end[axis]

    return [(along(step / 24, 0), along(step / 24, 1)) for step in range(25)]


@lru_cache(maxsize=256)
def box(size: Size, radius: int, opacity: int = 255, outline: int = 0) -> Mask:
    """A rounded rectangle, filled or only outlined."""
    pen = Pen(size)
    pen.box(0, 0, *size, radius, opacity)
    if outline:
        pen.box(outline, outline, size[0] - outline, size[1] - outline, radius - outline, 0)
    return pen.mask()


def glow(size: Size, radius: int, blur: int, opacity: int) -> Mask:
    """A blurred rounded rectangle, for a shadow or a halo."""
    mask = Image.new("L", (size[0] + 4 * blur, size[1] + 4 * blur))
    mask.paste(box(size, radius, opacity), (2 * blur, 2 * blur))
    return mask.filter(ImageFilter.GaussianBlur(blur))


def stacked(*layers: tuple[Mask, Colour | Image.Image]) -> Sprite:
    """Masks, each filled with a colour or an image, centred on the first and largest."""
    sprite = Image.new("RGBA", layers[0][0].size)
    for mask, fill in layers:
        layer = fill.copy() if isinstance(fill, Image.Image) else Image.new("RGB", mask.size, fill)
        layer.putalpha(mask)
        sprite.alpha_composite(layer, ((sprite.width - mask.width) // 2, (sprite.height - mask.height) // 2))
    return sprite.convert("RGBa")


@lru_cache(maxsize=64)
def slab(size: Size, radius: int, colour: Colour, opacity: int = 255, outline: int = 0) -> Sprite:
    """A `box` in one colour, for those large enough to be worth keeping ready."""
    return stacked((box(size, radius, opacity, outline), colour))
