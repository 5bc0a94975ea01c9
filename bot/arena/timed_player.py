"""One player for the length of one deal: its clock, and what is done when it lets the table down."""

import time
from collections import Counter
from enum import StrEnum

from bot.ai import simple_move
from bot.arena.players import Contestant
from bot.contest.client import NoAnswer
from bot.engine import Call, Move, View


class PlayerFault(StrEnum):
    """Why a move had to be made for a player."""

    ILLEGAL = "illegal"
    FAILED = "failed"
    OVERRAN = "overran"


class TimedPlayer:
    """A player with a clock and a count of its faults. It always gives a legal move."""

    def __init__(self, player: Contestant, clock_ms: float | None) -> None:
        self.faults: Counter[PlayerFault] = Counter()
        self.spent_ms = 0.0
        self._player, self._clock_ms = player, clock_ms
        self._promised: list[Move] = []  # the card that came with a request for the reveal

    def move(self, view: View, seed: int) -> Move:
        moves, self._promised = self._promised, []
        if not moves and len(view.legal) == 1:
            return view.legal[0]
        answer = moves or self._ask(view, seed)
        if isinstance(answer, list) and answer and answer[0] in view.legal:
            self._promised = answer[1:] if answer[0] is Call.REVEAL else []
            return answer[0]
        self.faults[answer if isinstance(answer, PlayerFault) else PlayerFault.ILLEGAL] += 1
        return simple_move(view)

    def _ask(self, view: View, seed: int) -> list[Move] | PlayerFault:
        if self._out_of_time():
            return PlayerFault.OVERRAN
        remaining_ms = None if self._clock_ms is None else self._clock_ms - self.spent_ms
        started = time.perf_counter()
        answer: list[Move] | PlayerFault
        try:
            answer = self._player.moves(view, seed, remaining_ms)
        except NoAnswer:
            answer = PlayerFault.FAILED
        self.spent_ms += 1000 * (time.perf_counter() - started)
        return PlayerFault.OVERRAN if self._out_of_time() else answer

    def _out_of_time(self) -> bool:
        return self._clock_ms is not None and self.spent_ms >= self._clock_ms
