"""Matches between computer players, with each deal played twice so that the luck of the cards cancels out."""

from bot.arena.pairs import Fixture, Outcome, Pair, play_pairs
from bot.arena.players import Computer, Program, Side, parse_side
from bot.arena.report import Report, report_on

__all__ = [
    "Computer", "Fixture", "Outcome", "Pair", "Program", "Report", "Side", "parse_side", "play_pairs", "report_on",
]  # fmt: skip
