"""Text files as editors and shells really save them."""

import json


def decode(saved: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, with plain line ends and no byte-order marks."""
    try:
        text = saved.decode(json.detect_encoding(saved))
    except UnicodeDecodeError:
        text = saved.decode("cp1252", errors="replace")
    # Joining files leaves marks in the middle, and PowerShell's >> appends UTF-16 to whatever is there.
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
