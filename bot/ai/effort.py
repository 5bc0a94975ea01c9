"""How hard a computer player may think about one move."""

from typing import NamedTuple


class Effort(NamedTuple):
    """A wall-clock budget, or a fixed amount of work that makes the move depend on the view and the seed alone.

    A unit of work is one sampled deal. With both limits, thinking stops at the first that is reached.
    """

    ms: float | None = None
    work: int | None = None
