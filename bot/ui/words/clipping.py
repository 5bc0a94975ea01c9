"""Cutting text to a size. Discord fails a message of too many bytes, and Hindi and Bengali take three a letter."""


def clipped(text: str, most_bytes: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= most_bytes else encoded[: most_bytes - 3].decode(errors="ignore").rstrip() + "…"
