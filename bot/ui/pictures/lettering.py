"""Numerals and names, in the one font that every host has."""

import unicodedata
from functools import lru_cache

from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.shapes import Mask

_NAME_SIZES = (34, 31, 28)
_LONGEST_NAME = 64


@lru_cache(maxsize=1536)  # the numerals, and the names at a few hundred tables
def lettering(text: str, size: int) -> Mask:
    """A line of text, with its capitals centred vertically."""
    font = _font(size)
    left, _, right, _ = font.getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, int(right - left)), round(size * 1.3)))
    ImageDraw.Draw(mask).text((-left, round(size * 1.005)), text, 255, font, anchor="ls")
    return mask


@lru_cache(maxsize=2048)
def fitted_name(name: str, username: str, seat: int, width: int) -> tuple[str, int]:
    """The text and size to write for a player: the name, else the username, else the seat's number."""
    candidates = (" ".join(unicodedata.normalize("NFC", each).split())[:_LONGEST_NAME] for each in (name, username))
    text = next((each for each in candidates if each and all(map(_can_write, each))), f"#{seat + 1}")
    for size in _NAME_SIZES:
        if _font(size).getlength(text) <= width:
            return text, size
    while _font(size).getlength(text + "…") > width:
        text = text[:-1].rstrip()
    return text + "…", size


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host; the other depends on a system library.
    return ImageFont.truetype(font_files["RobotoBold"], size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _can_write(character: str) -> bool:
    """Whether the font has it, and it stands on its own: no mark to attach, nothing invisible or right to left."""
    if unicodedata.category(character)[0] in "CM" or unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    glyph = _glyph(character)
    return character == " " or (any(glyph) and glyph != _glyph("\U0010ffff"))  # no font has that one: it gives the box


def _glyph(character: str) -> bytes:
    return lettering.__wrapped__(character, _NAME_SIZES[0]).tobytes()
