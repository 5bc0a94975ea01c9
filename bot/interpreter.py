"""Tuning the interpreter for quick answers."""

import gc
import sys
from functools import cache


@cache
def tune() -> None:
    """Call it when the code is loaded and the tables are not. It acts once in a process."""
    # A full collection stops everything, and would spend most of that time walking modules and classes.
    gc.freeze()
    # How long a thread that draws, thinks or saves may keep the event loop waiting, and be kept waiting by it.
    sys.setswitchinterval(0.001)
