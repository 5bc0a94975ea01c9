"""Writing a fault into the log."""

import traceback


def traced(error: BaseException) -> str:
    """An error's kind and where it was raised. Its own text is left out, since it may name a hidden card."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
