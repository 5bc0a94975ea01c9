"""Settings of the garbage collector and the thread switch that keep answers quick. They affect the whole process."""

import gc
import sys
from functools import cache

_AT_LATEST = 10_000  # lesser collections: some hours of a busy bot


@cache
def tune_interpreter() -> None:
    """Call it when the code is loaded and the tables are not. It acts once in a process."""
    gc.freeze()  # so that no collection walks the modules and classes
    gc.callbacks.append(_FullCollections().reconsider)
    # How long a thread that draws, thinks or saves may keep the event loop waiting, and be kept waiting by it.
    sys.setswitchinterval(0.001)


class _FullCollections:
    """A callback that puts off a full garbage collection until the heap has doubled since the last.

    Python would run one every few seconds of play, and each stops every table for as long as it takes to walk them
    all. docs/figures.md has what this gains in time and costs in memory.
    """

    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()

    def reconsider(self, phase: str, collection: dict[str, int]) -> None:
        if phase == "stop" and collection["generation"] > 0:
            blocks = sys.getallocatedblocks()
            if collection["generation"] == 2:
                self._blocks = blocks
            young, middle, _old = gc.get_threshold()
            gc.set_threshold(young, middle, 0 if blocks > 2 * self._blocks else _AT_LATEST)
