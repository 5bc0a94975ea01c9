"""One deal, and three of its questions written out as they go over the wire."""

from bot.contest.protocol import RULES
from bot.engine import new_deal
from tests.deals import after, cards

HANDS = ["JS 9S AS 7H 8H 7D 7C 8C", "KS QS 9H AH 9D AD 9C AC", "JH KH QH JD KD QD KC QC", "8S 7S TS TH TD 8D JC TC"]


def deal_after(moves=None):
    moves = "16, 17, 17, pass, pass, pass, trump S, JS, QS, reveal, QC, 7S, 7H" if moves is None else moves
    return after(new_deal(RULES, 3, [cards(hand) for hand in HANDS]), moves)


_FIRST = {"playerId": "A1", "playerIds": ["A1", "B1", "A2", "B2"], "timeRemaining": 1234}
_FOUR = {"cards": ["JS", "9S", "1S", "7H"]}
_STATE = {"defenderId": "A1", "challengerId": "B1", "defenderBid": 0, "challengerBid": 0}

OPENING = {**_FIRST, **_FOUR, "bidHistory": [], "bidState": _STATE}
TRUMP = {**_FIRST, **_FOUR, "bidHistory": [["A1", 16], ["B1", 17], ["A1", 17], ["B1", 0], ["A2", 0], ["B2", 0]]}
FOLLOW = {
    **TRUMP,
    "playerId": "B1",
    "cards": ["KS", "9H", "1H", "9D", "1D", "9C", "1C"],
    "teams": [{"players": ["A1", "A2"], "bid": 17, "won": 3}, {"players": ["B1", "B2"], "bid": 0, "won": 0}],
    "played": ["7H"],
    "handsHistory": [["A1", ["JS", "QS", "QC", "7S"], "A1"]],
    "trumpSuit": "S",
    "trumpRevealed": {"hand": 1, "playerId": "A2"},
}
