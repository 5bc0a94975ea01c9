"""Settings of the garbage collector and the thread switch that keep answers quick. They affect the whole process."""

import gc
import sys


def tune_interpreter() -> None:
    """Call it when the code is loaded and the tables are not."""
    gc.freeze()  # so that no collection walks the modules and classes
    # A full collection stops every table while it walks them all. By default a busy bot would run one every five
    # seconds, and find little: a tap leaves one small cycle behind.
    gc.set_threshold(2_000, 10, 30)
    # How long a thread that draws, thinks or saves may keep the event loop waiting, and be kept waiting by it.
    sys.setswitchinterval(0.001)
