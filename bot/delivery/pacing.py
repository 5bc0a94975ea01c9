"""How often messages are redrawn: seldom enough for a phone, and less often still when the bot is busy."""

import asyncio
import math
import time
from collections import deque

from cachetools import TTLCache

from bot.engine import Card
from bot.engine.highlights import highlight_of
from bot.tables.live import LiveTable
from bot.tables.table import Table

# In multiples of PACE_SECONDS. Pictures any closer flicker on a phone, and meet a channel's limit of 5 edits in 5 s.
BETWEEN_PICTURES = 1.3
FOR_COMPUTERS = 1.1  # enough for three of their moves

PICTURES_A_SECOND = 40  # of all tables together: what the bot's own token may send
ONLOOKERS_A_SECOND = 20  # tables whose waiting hands are redrawn
_BUSY_SECONDS = 10
_DRAWN_AT_ONCE = 24


class Pacing:
    """The waits before a redraw. They grow with the number of tables in play, so a busy bot skips frames."""

    def __init__(self, pace_seconds: float) -> None:
        self.frame_seconds = BETWEEN_PICTURES * pace_seconds
        self._computers_seconds = FOR_COMPUTERS * pace_seconds
        # A public message takes one before it looks at its table, so that what it sends is fresh.
        self.slots = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self._in_play: TTLCache[int, bool] = TTLCache(math.inf, _BUSY_SECONDS)

    @property
    def between_pictures(self) -> float:
        return max(self.frame_seconds, len(self._in_play) // PICTURES_A_SECOND)

    @property
    def for_onlookers(self) -> float:
        """How long a hand that only follows the play may lag."""
        return len(self._in_play) // ONLOOKERS_A_SECOND

    def note_change(self, table: Table) -> None:
        self._in_play[table.id] = True

    def for_computers(self, table: Table) -> float:
        """How long a frame waits for the computers that are about to move, so that their moves share it."""
        computers_move = table.on_turn and not any(table.seats[seat].present for seat in table.on_turn)
        return self._computers_seconds if computers_move and not must_be_seen(table) else 0


class Frames:
    """The states of a table that one message shows: the latest, after any that must be seen and has not been."""

    def __init__(self, live: LiveTable, pacing: Pacing) -> None:
        self._live = live
        self._pacing = pacing
        self._noted = live.table.moment
        self._owed: deque[tuple[float, Table]] = deque(maxlen=2)

    def note_change(self) -> None:
        table = self._live.table
        if table.moment != self._noted and must_be_seen(table):
            self._owed.append((time.monotonic() + 2 * self._pacing.frame_seconds, table))
        self._noted = table.moment

    def next(self) -> Table:
        while self._owed:
            too_late, table = self._owed.popleft()
            if time.monotonic() < too_late and table.moment != self._live.table.moment:
                return table
        return self._live.table

    def skip_to_latest(self) -> Table:
        self._owed.clear()
        return self._live.table


def must_be_seen(table: Table) -> bool:
    """Whether a trick or a deal has just ended, or a call has made a big moment."""
    deal = table.deal
    if deal is None:
        return False
    trick_taken = bool(deal.turns) and isinstance(deal.turns[-1].move, Card) and not deal.trick.cards
    return deal.over or trick_taken or highlight_of(table.view(None)) is not None
