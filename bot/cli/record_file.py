"""Finds the deal records in a file: one a line, indented, or in an array. A bad one does not spoil its neighbours."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from bot.engine import Malformed
from bot.saved_text import decode

MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_CHARACTERS = 100_000
MAX_NESTING = 32

_TOO_DEEP = f"the record is nested more than {MAX_NESTING} deep"
_NOT_TEXT = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"SQLite format 3": "SQLite", b"{\\rtf": "rich text"}
_DECODER = json.JSONDecoder()
_GAP = re.compile(r"(?:[\s,]++|```[a-z]*+)*+")  # a record copied from a chat brings its code fence along
_ARRAY_OF_RECORDS = re.compile(r"\[\s*(?=\{)")
_AFTER_VALUE = re.compile(r"[ \t]*(?:$|```|\{|,\s*(?:\{|\]|$)|\])", re.MULTILINE)
_AFTER_ELEMENT = re.compile(r"\s*(?:,|\]|\Z)")


class Entry(NamedTuple):
    """A decoded JSON value, or the `Malformed` that says why there is none, and the line where it starts."""

    line: int
    value: object


def read_entries(file: BinaryIO) -> Iterator[Entry]:
    """Raises `Malformed` when the file as a whole is of no use."""
    saved = file.read(MAX_FILE_BYTES + 1)
    if len(saved) > MAX_FILE_BYTES:
        raise Malformed(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB: split it into smaller files")
    for signature, kind in _NOT_TEXT.items():
        if saved.startswith(signature):
            raise Malformed(f"it is a {kind} file, and deal records are plain JSON text")
    text = decode(saved)
    if re.fullmatch(rf"{_GAP.pattern}(\[\s*+\]\s*+)?", text):
        raise Malformed("it holds no deal records")
    return _entries(text)


def _entries(text: str) -> Iterator[Entry]:
    position, line, counted = 0, 1, 0
    array_line = None  # where the array that we are inside began
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        if not array_line and (opening := _ARRAY_OF_RECORDS.match(text, position)):
            array_line, position = line, opening.end()
        elif array_line and text[position] == "]":
            array_line, position = None, position + 1
        else:
            try:
                value, position = _value_at(text, position, line, in_array=bool(array_line))
            except Malformed as malformed:
                value, position = malformed, _end_of_bad_record(text, position)
                if array_line == line:  # the rest of a one-line array has gone with it
                    array_line = None
            yield Entry(line, value)
    if array_line:
        yield Entry(array_line, Malformed("the array is never closed, so the file may have been cut short"))


def _value_at(text: str, start: int, line: int, *, in_array: bool) -> tuple[object, int]:
    window = text[start : start + MAX_RECORD_CHARACTERS]
    try:
        value, length = _DECODER.raw_decode(window)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Malformed(_why_not_json(error, line, _end_of_bad_record(text, start) - start)) from None
    except ValueError:
        raise Malformed("the record holds a number with thousands of digits") from None
    end = start + length
    if not (_AFTER_VALUE.match(text, end) or (in_array and _AFTER_ELEMENT.match(text, end))):
        raise Malformed("not JSON: there is more text after the value")
    if _is_too_deep(value):
        raise Malformed(_TOO_DEEP)
    return value, end


def _why_not_json(error: json.JSONDecodeError, line: int, length: int) -> str:
    if length > MAX_RECORD_CHARACTERS:
        return f"the record is longer than {MAX_RECORD_CHARACTERS:,} characters"
    if error.pos >= length:
        return "not JSON: the record stops before its closing bracket"
    if error.doc[error.pos] in "'“”‘’":
        return f'not JSON: write plain double quotes ("), not {error.doc[error.pos]}'
    where = f"line {line + error.lineno - 1}, column" if error.lineno > 1 else "character"
    return f"not JSON: {error.msg.removesuffix(' at').lower()} at {where} {error.colno}"


def _end_of_bad_record(text: str, start: int) -> int:
    """The end of its line and, if it is spread over several, of the lines that are indented under it or close it."""
    before = text[text.rfind("\n", 0, start) + 1 : start]
    indent = len(before) - len(before.lstrip())
    deeper = rf'[ \t]{{{indent + 1}}}(?![ \t]*\{{".*\}}[ \t]*$)'  # unless that line is a whole record
    key_or_closing = rf'[ \t]*"\w+" ?:|[ \t]{{{indent}}}\}}'
    record = re.compile(rf".*+(?:\n++(?={deeper}|{key_or_closing}).*+)*+", re.MULTILINE).match(text, start)
    assert record
    return record.end()


def _is_too_deep(value: object, levels_left: int = MAX_NESTING) -> bool:
    if not isinstance(value, (list, dict)):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels_left == 0 or any(_is_too_deep(each, levels_left - 1) for each in inside)
