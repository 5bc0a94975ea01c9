"""Finds the deal records in a file: one a line, indented, or in an array."""

import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from bs4 import UnicodeDammit

from bot.engine import Malformed

MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_CHARACTERS = 100_000

_LEFT_BY_JOINING = str.maketrans("", "", "\ufeff\0\x1a")
# What may lie between records: commas, an array's brackets, and the code fence of one copied from a chat.
_GAP = re.compile(r"(?:[\s,\]]|\[(?=\s*[{\]])|```[a-z]*)*+")


def read_entries(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each first line, with its JSON value or a `Malformed`. Raises that when the file as a whole is of no use."""
    saved = file.read(MAX_FILE_BYTES + 1)
    if len(saved) > MAX_FILE_BYTES:
        raise Malformed(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB: split it into smaller files")
    text = UnicodeDammit(saved, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = io.StringIO(text.translate(_LEFT_BY_JOINING), newline=None).read()
    if re.search("[\x01-\x08]", text[:64]):
        raise Malformed("it is not text, and deal records are plain JSON")
    if _GAP.fullmatch(text):
        raise Malformed("it holds no deal records")
    return _entries(text)


def _entries(text: str) -> Iterator[tuple[int, object]]:
    start, end, line = 0, 0, 1
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        value, end = _value_at(text, start, line)
        yield line, value
    if re.match(r"\s*\[\s*\{", text) and text.rstrip().endswith(("}", ",")):
        yield 1, Malformed("the array is never closed, so the file may have been cut short")


def _value_at(text: str, start: int, line: int) -> tuple[object, int]:
    """The value, and where it ends. A bad one spoils its line or, if it is indented, all up to the next record."""
    try:
        value, length = json.JSONDecoder().raw_decode(text[start : start + MAX_RECORD_CHARACTERS])
        return value, start + length
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg.removesuffix(' at').lower()} at line {line + error.lineno - 1}"
    except (RecursionError, ValueError):
        cause = "the record is nested too deep, or holds a number with thousands of digits"
    following = re.compile(r"\n(?= *\t*\{)" if text.startswith("{\n", start) else r"\n").search(text, start)
    end = following.start() if following else len(text)
    if end - start > MAX_RECORD_CHARACTERS:
        cause = f"the record is longer than {MAX_RECORD_CHARACTERS:,} characters"
    return Malformed(cause), end
