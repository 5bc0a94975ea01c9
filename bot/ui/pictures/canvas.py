"""A surface on which ready-made masks are painted, each placed by its centre."""

import io
import os
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.ui.pictures import colours
from bot.ui.pictures.colours import Colour
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.shapes import Mask, Size, Sprite, box, slab

Paint = tuple[Mask, Colour]

_GAP = 6


class Chip(NamedTuple):
    """A few icons and numerals on a coloured pill."""

    colour: Colour
    contents: Sequence[Paint]
    height: int = 46

    @property
    def width(self) -> int:
        filled = _row_width(self.contents)
        return self.height if filled < self.height * 0.8 else filled + self.height // 2 - 2


class Canvas:
    """One picture being drawn."""

    def __init__(self, image: Image.Image, four_colour: bool = False) -> None:
        self.image = image
        self.four_colour = four_colour

    @classmethod
    def felt(cls, size: Size, four_colour: bool) -> "Canvas":
        return cls(_felt(size).copy(), four_colour)

    def paint(self, mask: Mask, fill: Colour | Sprite, x: float, y: float) -> None:
        width, height = mask.size
        left, top = int(x - width / 2), int(y - height / 2)
        self.image.paste(fill, (left, top, left + width, top + height), mask)

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        self.paint(sprite, sprite, x, y)

    def write(self, text: str, size: int, colour: Colour, x: float, y: float) -> None:
        self.paint(lettering(text, size), colour, x, y)

    def row(self, contents: Sequence[Paint], x: float, y: float, align: float = 0.5) -> None:
        """Masks side by side. An `align` of 0 begins the row at x, and 1 ends it there."""
        x -= _row_width(contents) * align
        for mask, colour in contents:
            self.paint(mask, colour, x + mask.width / 2, y)
            x += mask.width + _GAP

    def chips(self, chips: Sequence[Chip], x: float, y: float, align: float = 0.5, gap: int = _GAP) -> None:
        x -= (sum(chip.width + gap for chip in chips) - gap) * align
        for chip in chips:
            self.paint(box((chip.width, chip.height), chip.height // 2), chip.colour, x + chip.width / 2, y)
            self.row(chip.contents, x + chip.width / 2, y)
            x += chip.width + gap

    def panel(self, size: Size, x: float, y: float) -> None:
        self.put(slab(size, 18, colours.SHADE, 150), x, y)

    def jpeg(self) -> bytes:
        """Several times quicker than PNG, and smaller."""
        return self._encoded("JPEG", quality=78)

    def png(self) -> bytes:
        return self._encoded("PNG", compress_level=3)

    def _encoded(self, kind: str, **options: int) -> bytes:
        # Pillow lets other threads run while it encodes, but only into a file that has a descriptor.
        in_memory = os.fdopen(os.memfd_create("picture"), "w+b") if hasattr(os, "memfd_create") else io.BytesIO()
        with in_memory as file:
            self.image.save(file, kind, **options)
            file.seek(0)
            return file.read()


def _row_width(contents: Sequence[Paint]) -> int:
    return sum(mask.width + _GAP for mask, _ in contents) - _GAP


@lru_cache(maxsize=4)
def _felt(size: Size) -> Image.Image:
    """Green cloth under a lamp."""
    light = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)
    return ImageOps.colorize(light, colours.FELT, colours.FELT_EDGE, blackpoint=30)
