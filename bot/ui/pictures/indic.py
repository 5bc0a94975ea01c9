"""Bengali and Devanagari, whose letters join and change places.

Pillow shapes them only on a host that has the fribidi library. HarfBuzz's own wheel does so on every host.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from PIL import Image

from bot.ui.pictures.shapes import Mask

if TYPE_CHECKING:
    import uharfbuzz

RUN = re.compile("([\u0900-\u097f][\u0900-\u097f\u200c\u200d]*|[\u0980-\u09ff][\u0980-\u09ff\u200c\u200d]*)")

_DOTTED_CIRCLE = 0x25CC  # what a mark is put on when it has no letter


def can_shape(run: str) -> bool:
    """Whether the font has every letter of a `RUN`, and every mark has a letter to sit on."""
    font, shaped = _shaped(run)
    return {0, font.get_nominal_glyph(_DOTTED_CIRCLE)}.isdisjoint(glyph.codepoint for glyph in shaped.glyph_infos)


def length_of(run: str, size: int) -> float:
    font, shaped = _shaped(run)
    return float(sum(place.x_advance for place in shaped.glyph_positions) * size / font.face.upem)


def write(mask: Mask, run: str, size: int, x: float, baseline: int) -> None:
    import uharfbuzz

    font, shaped = _shaped(run)
    scale, raster = size / font.face.upem, uharfbuzz.RasterDraw()
    raster.extents = uharfbuzz.RasterExtents(0, 0, mask.width, mask.height, 0)
    for glyph, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
        raster.transform = (scale, 0, 0, -scale, x + place.x_offset * scale, baseline - place.y_offset * scale)
        raster.draw_glyph(font, glyph.codepoint)
        x += place.x_advance * scale
    ink = raster.render()
    mask.paste(255, mask=Image.frombytes("L", mask.size, ink.buffer, "raw", "L", ink.extents.stride))


def _shaped(run: str) -> tuple["uharfbuzz.Font", "uharfbuzz.Buffer"]:
    import uharfbuzz  # only once such a name is met, to save memory

    font, buffer = _font("Hind" if run[0] < "\u0980" else "Hind Siliguri"), uharfbuzz.Buffer()
    buffer.add_str(run)
    buffer.guess_segment_properties()
    buffer.language = "und"  # else it is the host's
    uharfbuzz.shape(font, buffer)
    return font, buffer


@lru_cache
def _font(family: str) -> "uharfbuzz.Font":
    import fontpkg
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(fontpkg.path(family, weight=600).read_bytes()))
