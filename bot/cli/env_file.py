"""Saving the token in `.env`."""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from dotenv.parser import parse_stream

from bot.settings import env_text

_HEADING = "# Whoever has the token controls the bot. docs/settings.md lists the other settings.\n"


class CannotSave(Exception):
    """Why the file could not be written."""


def save_token(path: Path, token: str) -> None:
    """Keeps every other line. The file is replaced in one step, by one in UTF-8 that only its owner can read."""
    path = path.resolve()
    text = _with_token(env_text(path) or _HEADING, token)
    try:
        # A temporary folder is private on Windows too, where a mode means nothing, and a file keeps what it inherits.
        with TemporaryDirectory(dir=path.parent, prefix=".env-") as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise CannotSave(f"{path} cannot be written: {error.strerror}. The token was not saved.") from None


def _with_token(text: str, token: str) -> str:
    """The token goes where the first one stood, or else at the end."""
    line, kept = f"DISCORD_TOKEN={token}\n", ""
    for binding in parse_stream(io.StringIO(text, newline=None)):
        source = binding.original.string
        if (binding.key or "").upper() == "DISCORD_TOKEN":
            blank_lines = source.removesuffix(source.lstrip())
            kept, line = kept + blank_lines + line, ""
        else:
            kept += source if source.endswith("\n") else f"{source}\n"
    return kept + line
