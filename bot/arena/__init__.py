"""Matches between computer players, with each deal played twice so that the luck of the cards cancels out."""

from bot.arena.pairs import Matchup, Pair, PlayedDeal, play_pairs
from bot.arena.players import OwnPlayer, Program, Side, parse_side
from bot.arena.report import MatchReport, report_on

__all__ = [
    "MatchReport",
    "Matchup",
    "OwnPlayer",
    "Pair",
    "PlayedDeal",
    "Program",
    "Side",
    "parse_side",
    "play_pairs",
    "report_on",
]  # fmt: skip
