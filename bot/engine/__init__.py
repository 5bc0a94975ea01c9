"""The rules of Twenty-Nine: immutable state, no I/O and no clock. docs/python.md names the public part."""

from bot.engine.cards import DECK, Card, Hand, Malformed, Suit, parse_card
from bot.engine.deal import Deal, Phase, Trick, VoidReason
from bot.engine.match import Match
from bot.engine.moves import Bid, Call, IllegalMove, Move, Trump, parse_move
from bot.engine.record import Record, verdict
from bot.engine.referee import legal_moves, new_deal, play
from bot.engine.rules import PRESETS, STANDARD, Rules, parse_rules
from bot.engine.scoring import Result, result_of
from bot.engine.shuffle import new_seed, shuffled
from bot.engine.view import View, view_of

__all__ = [
    "DECK", "PRESETS", "STANDARD", "Bid", "Call", "Card", "Deal", "Hand", "IllegalMove", "Malformed", "Match", "Move",
    "Phase", "Record", "Result", "Rules", "Suit", "Trick", "Trump", "View", "VoidReason", "legal_moves", "new_deal",
    "new_seed", "parse_card", "parse_move", "parse_rules", "play", "result_of", "shuffled", "verdict", "view_of",
]  # fmt: skip
