"""Playing a deal twice, with the sides exchanged."""

import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

from bot.arena.players import Program, Side
from bot.arena.timed_player import PlayerFault, TimedPlayer
from bot.contest import client, protocol
from bot.contest.clock import CLOCK_MS
from bot.engine import Deal, Malformed, Record, Rules, View, new_deal, play, result_of, shuffled, view_of
from bot.engine.seats import SEATS, side_of


class PlayedDeal(NamedTuple):
    """One deal, as the first-named side (A) sees it. Pairs of values are (A, B)."""

    won: bool | None  # None for a void deal
    declared: bool
    lead: int  # A's game points less B's
    faults: tuple[Counter[PlayerFault], Counter[PlayerFault]]
    longest_ms: tuple[float, float]  # the time taken by the slower player of each side
    record: Record


Pair = tuple[PlayedDeal, PlayedDeal]


class Matchup(NamedTuple):
    """Who plays whom, by what rules, and on which run of deals."""

    a: Side
    b: Side
    rules: Rules
    seed: int = 0
    sight: Callable[[Deal, int], View] = view_of  # what a seat is shown; only a benchmark changes it
    clocked: bool = False  # the contest's clock runs anyway if a side is a program

    def urls(self) -> list[str]:
        return sorted({player.url for player in (*self.a, *self.b) if isinstance(player, Program)})

    def check(self) -> None:
        """Raises `Malformed` or `NoAnswer` if the match cannot be played."""
        if self.urls() and self.rules != protocol.RULES:
            raise Malformed("a contest program plays only the contest rules")
        for url in self.urls():
            client.greet(url)

    def play_pair(self, number: int) -> Pair:
        return self._play(number, a_side=0), self._play(number, a_side=1)

    def _play(self, number: int, a_side: int) -> PlayedDeal:
        deal = new_deal(self.rules, number % 4, shuffled(f"arena {self.seed}", str(number)))
        clock_ms = CLOCK_MS if self.clocked or self.urls() else None
        players = [TimedPlayer((self.a if side_of(seat) == a_side else self.b)[seat // 2], clock_ms) for seat in SEATS]
        seeds = Random(f"players {self.seed} {number}")
        while (seat := deal.to_move) is not None:
            deal = play(deal, players[seat].move(self.sight(deal, seat), seeds.getrandbits(31)))
        result = result_of(deal)
        a, b = players[a_side::2], players[1 - a_side :: 2]
        return PlayedDeal(
            won=result.winners == a_side if result else None,
            declared=deal.declarer is not None and side_of(deal.declarer) == a_side,
            lead=result.score[a_side] - result.score[1 - a_side] if result else 0,
            faults=(a[0].faults + a[1].faults, b[0].faults + b[1].faults),
            longest_ms=(max(player.spent_ms for player in a), max(player.spent_ms for player in b)),
            record=Record.of(deal),
        )


def play_pairs(matchup: Matchup, numbers: Iterable[int], jobs: int = 1) -> Iterator[Pair]:
    """These pairs of the matchup, in order. The number of jobs does not change them."""
    if jobs == 1:
        yield from map(matchup.play_pair, numbers)
        return
    # Ctrl-C is left to the parent, which stops the workers.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(matchup.play_pair, numbers)
