"""Reads a `.env` file and names the mistakes in it. No message quotes a value, which may be the token."""

import difflib
import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.saved_text import decode

_MISNAMED = (".env.txt", "env.txt", ".env.rtf", "env", ".env.env")
_OTHER_BOTS_NAMES = {"TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "DISCORD_KEY", "DISCORD_SECRET"}
_PLAIN = str.maketrans("“”‘’\u00a0", "\"\"'' ", "\u200b\u200e\u200f")  # undoes word processors and web pages


class BadSettings(Exception):
    """A setting that cannot be used. The text names the cause, and never holds the token."""


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to these upper-case names. Empty values and other programs' names are left out."""
    values: dict[str, str] = {}
    strangers: dict[str, int] = {}
    for binding in parse_stream(io.StringIO(_text_of(path))):
        if binding.error or (binding.key and binding.value is None):
            raise BadSettings(
                f"Line {_line_of(binding)} of {path} is not NAME=value, as in DISCORD_TOKEN=abc. "
                "Look for a missing = or an unclosed quote."
            )
        if binding.key and binding.value and binding.value.strip():
            name = binding.key.upper()
            if name in names:
                values[name] = binding.value.strip()
            else:
                strangers[name] = _line_of(binding)
    for name, line in strangers.items():
        meant = meant_by(name, names)
        if meant and meant not in values:
            raise BadSettings(f"Line {line} of {path} sets {name}, which is not a setting. Did you mean {meant}?")
    return values


def meant_by(name: str, names: Collection[str]) -> str | None:
    """The setting that an unknown name is probably a misspelling of."""
    if name in _OTHER_BOTS_NAMES:
        return "DISCORD_TOKEN"
    if name in ("DB_PATH", "DATABASE", "DATABASE_FILE"):
        return "DATABASE_PATH"
    return next(iter(difflib.get_close_matches(name, names, n=1, cutoff=0.8)), None)


def _text_of(path: Path) -> str:
    if not path.exists() or path.is_dir():  # some people call their virtual environment .env
        for name in _MISNAMED:
            if path.with_name(name).is_file():
                raise BadSettings(
                    f"There is a file called {name}, but settings are read from {path.name}. Rename it to {path.name} "
                    "(Windows hides the .txt until you turn on View > File name extensions)."
                )
        return ""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise BadSettings(f"{path.resolve()} cannot be read: {error.strerror}.") from None
    if text.startswith("{\\rtf"):
        raise BadSettings(
            f"{path} was saved as rich text. Save it as plain text (in TextEdit: Format > Make Plain Text)."
        )
    # Between quotes the parser would read the \t of C:\twentynine as a tab. Windows takes / just as well.
    return re.sub(r'\\(?!")', "/", text.translate(_PLAIN))


def _line_of(binding: Binding) -> int:
    """The parser counts from the blank lines before a binding."""
    text = binding.original.string
    return binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
