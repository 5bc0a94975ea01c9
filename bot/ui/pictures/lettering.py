"""Numerals and names, in fonts that come with the bot, so that every host draws them alike."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures import indic
from bot.ui.pictures.shapes import Mask

_NAME_SIZE = 34
_LONGEST_NAME = 64
_VIRAMA = 9  # the combining class of the mark that joins two consonants
_JOINERS = "\u200c\u200d"


@lru_cache(maxsize=1536)  # the numerals, and the names at a few hundred tables
def lettering(text: str, size: int) -> Mask:
    """A line of text, with its capitals centred vertically."""
    room = size // 5 if indic.RUN.search(text) else 0  # for the marks above and below
    mask = Image.new("L", (round(_length(text, size)) + 2 * size, round(size * 1.3) + 2 * room))
    x, baseline = float(size), round(size * 1.005) + room
    for run, is_indic in _runs(text):
        if is_indic:
            indic.write(mask, run, _indic_size(size), x, baseline)
        else:
            ImageDraw.Draw(mask).text((round(x), baseline), run, 255, _font(size), anchor="ls")
        x += _length(run, size)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 0)
    return mask.crop((left, 0, right, mask.height))


@lru_cache(maxsize=2048)
def fitted_name(name: str, username: str, seat: int, width: int, largest: int = _NAME_SIZE) -> tuple[str, int]:
    """The text and size to write for a player: the name, else the username, else the seat's number."""
    candidates = (" ".join(unicodedata.normalize("NFC", each).split())[:_LONGEST_NAME] for each in (name, username))
    text = next((each for each in candidates if each and _can_write(each)), f"#{seat + 1}")
    for size in (largest, round(largest * 0.91), round(largest * 0.82)):
        if _length(text, size) <= width:
            return text, size
    while _length(text + "…", size) > width:
        text = _without_last_letter(text).rstrip()
    return text + "…", size


def _runs(text: str) -> Iterator[tuple[str, bool]]:
    """Stretches of one script, each with whether it is Bengali or Devanagari."""
    return ((run, place % 2 == 1) for place, run in enumerate(indic.RUN.split(text)) if run)


def _length(text: str, size: int) -> float:
    return sum(
        indic.length_of(run, _indic_size(size)) if is_indic else _font(size).getlength(run)
        for run, is_indic in _runs(text)
    )


def _indic_size(size: int) -> int:
    return size * 11 // 10  # its letters are smaller and busier than Latin ones


def _without_last_letter(text: str) -> str:
    """A letter goes with its marks, and a conjunct goes whole."""
    while True:
        text, last = text[:-1], text[-1]
        is_attached = unicodedata.category(last)[0] == "M" or last in _JOINERS
        if not text or not (is_attached or unicodedata.combining(text.rstrip(_JOINERS)[-1]) == _VIRAMA):
            return text


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host; the other depends on a system library.
    return ImageFont.truetype(font_files["RobotoBold"], size, layout_engine=ImageFont.Layout.BASIC)


def _can_write(text: str) -> bool:
    return all(indic.can_shape(run) if is_indic else all(map(_stands_alone, run)) for run, is_indic in _runs(text))


@lru_cache(maxsize=4096)
def _stands_alone(character: str) -> bool:
    """Whether the Latin font has it, and it needs no shaping: no mark to attach, nothing invisible or right to left."""
    if unicodedata.category(character)[0] in "CM" or unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    glyph = _glyph(character)
    return character == " " or (any(glyph) and glyph != _glyph("\U0010ffff"))  # no font has that one: it gives the box


def _glyph(character: str) -> bytes:
    return lettering.__wrapped__(character, _NAME_SIZE).tobytes()
