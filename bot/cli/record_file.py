"""Finds the deal records in a file: one a line, indented, or in an array. A bad one does not spoil its neighbours."""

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
_GAP = re.compile(r"(?:[\s,]++|```[a-z]*+)*+")  # a record copied from a chat brings its code fence along
_ARRAY_OF_RECORDS = re.compile(r"\[\s*\{")
_AFTER_RECORD = re.compile(r"[ \t]*(?:$|```|[{\]]|,\s*(?:[{\]]|$))", re.MULTILINE)


def read_entries(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each first line, with its JSON value or a `Malformed`. Raises that when the file as a whole is of no use."""
    saved = file.read(MAX_FILE_BYTES + 1)
    if len(saved) > MAX_FILE_BYTES:
        raise Malformed(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB: split it into smaller files")
    text = UnicodeDammit(saved, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = io.StringIO(text.translate(_LEFT_BY_JOINING), newline=None).read()
    if re.search("[\x01-\x08]", text[:64]):
        raise Malformed("it is not text, and deal records are plain JSON")
    if re.fullmatch(rf"{_GAP.pattern}(\[\s*+\]\s*+)?", text):
        raise Malformed("it holds no deal records")
    return _entries(text)


def _entries(text: str) -> Iterator[tuple[int, object]]:
    start, line, array_line = 0, 1, 0
    while (gap := _GAP.match(text, start)) and gap.end() < len(text):
        line += gap[0].count("\n")
        start, end = gap.end(), gap.end() + 1
        if not array_line and _ARRAY_OF_RECORDS.match(text, start):
            array_line = line
        elif array_line and text[start] == "]":
            array_line = 0
        else:
            value, end = _value_at(text, start, line)
            if isinstance(value, Malformed) and array_line == line:  # the rest of a one-line array has gone with it
                array_line = 0
            yield line, value
        start, line = end, line + text.count("\n", start, end)
    if array_line:
        yield array_line, Malformed("the array is never closed, so the file may have been cut short")


def _value_at(text: str, start: int, line: int) -> tuple[object, int]:
    """The value, and where it ends. A bad one ends with the lines that are indented under it or close it."""
    try:
        value, length = json.JSONDecoder().raw_decode(text[start : start + MAX_RECORD_CHARACTERS])
        if _AFTER_RECORD.match(text, start + length):
            return value, start + length
        cause = "not JSON: there is more text after the value"
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg.removesuffix(' at').lower()} at line {line + error.lineno - 1}"
    except (RecursionError, ValueError):
        cause = "the record is nested too deep, or holds a number with thousands of digits"
    before = text[text.rfind("\n", 0, start) + 1 : start]
    indent = len(before) - len(before.lstrip())
    its_own = rf'[ \t]{{{indent + 1}}}(?![ \t]*\{{".*\}}[ \t]*$)|[ \t]*"\w+" ?:|[ \t]{{{indent}}}\}}'
    record = re.compile(rf".*+(?:\n++(?={its_own}).*+)*+", re.MULTILINE).match(text, start)
    assert record
    if len(record[0]) > MAX_RECORD_CHARACTERS:
        cause = f"the record is longer than {MAX_RECORD_CHARACTERS:,} characters"
    return Malformed(cause), record.end()
