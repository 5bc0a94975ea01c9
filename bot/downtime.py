"""Keeping count of the time in which something did not work."""

import time

BLIP_SECONDS = 5  # shorter spells cost nobody a turn; Discord asks for a quick reconnection every hour or so
_SPELLS_KEPT = 64


class Downtime:
    """The latest spells of failure, by the monotonic clock. One that is over within `blip` seconds is dropped."""

    def __init__(self, blip: float = BLIP_SECONDS) -> None:
        self._blip = blip
        self._spells: tuple[tuple[float, float], ...] = ()
        self._began: float | None = None

    @property
    def ongoing(self) -> bool:
        return self._began is not None

    def begin(self, at: float | None = None) -> None:
        """Note a failure, now or from an earlier time on."""
        began = min(each for each in (time.monotonic(), at, self._began) if each is not None)
        self._began = max(began, self._spells[-1][1]) if self._spells else began

    def end(self) -> None:
        if self._began is not None and time.monotonic() - self._began > self._blip:
            self._spells = (*self._spells[-_SPELLS_KEPT:], (self._began, time.monotonic()))
        self._began = None

    def since(self, start: float) -> float:
        """The seconds lost from that time on. It is never 0 while a spell lasts."""
        past = sum(max(0.0, ended - max(began, start)) for began, ended in self._spells)
        return past if self._began is None else past + max(1.0, time.monotonic() - max(self._began, start))
