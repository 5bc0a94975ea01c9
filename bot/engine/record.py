"""The deal record: a deal written as one JSON object, and the verdict on it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.engine.cards import Hand, Malformed, parse_card, quoted
from bot.engine.deal import Deal, Phase
from bot.engine.moves import IllegalMove, Move, parse_move
from bot.engine.referee import legal_moves, new_deal, play
from bot.engine.rules import Rules, parse_rules
from bot.engine.scoring import result_of


class Record(NamedTuple):
    """A deal record: the cards as they were dealt, and the moves, which may or may not be legal."""

    rules: Rules
    dealer: int
    hands: tuple[Hand, ...]
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, deal: Deal) -> "Record":
        return cls(deal.rules, deal.dealer, deal.dealt, tuple(turn.move for turn in deal.turns))

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Read a decoded record. Raises `Malformed` with the cause."""
        if not isinstance(data, Mapping):
            raise Malformed(f"a record must be a JSON object, not {quoted(data)}")
        for key in ("dealer", "hands"):
            if key not in data:
                raise Malformed(f'the record has no "{key}"')
        if type(data["dealer"]) is not int:
            raise Malformed(f"the dealer must be a seat from 0 to 3, not {quoted(data['dealer'])}")
        rules = parse_rules(data.get("rules", "standard"))
        hands = [[parse_card(str(card)) for card in _list(hand, "a hand")] for hand in _list(data["hands"], '"hands"')]
        moves = tuple(parse_move(str(move)) for move in _list(data.get("moves", []), '"moves"'))
        return cls(rules, data["dealer"], new_deal(rules, data["dealer"], hands).dealt, moves)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_json(),
            "dealer": self.dealer,
            "hands": [[str(card) for card in hand] for hand in self.hands],
            "moves": [str(move) for move in self.moves],
        }

    def replay(self, upto: int | None = None) -> Deal:
        """The deal after all its moves, or the first `upto`. Raises `IllegalMove`."""
        deal = new_deal(self.rules, self.dealer, self.hands)
        for move in self.moves[:upto]:
            deal = play(deal, move)
        return deal


def verdict(record: Record) -> dict[str, Any]:
    """What `twentynine replay --json` prints for a record."""
    deal = record.replay(0)
    for index, move in enumerate(record.moves):
        try:
            deal = play(deal, move)
        except IllegalMove as illegal:
            return {"status": "illegal", "move": index, "reason": str(illegal)}
    tricks = {"trick_winners": [trick.winner for trick in deal.tricks]}
    if deal.phase is Phase.VOID:
        return {"status": "void", "reason": deal.void_reason, **tricks}
    contract = {} if deal.declarer is None else {"declarer": deal.declarer, "bid": deal.bid, "target": deal.target}
    result = result_of(deal)
    if result is None:
        legal = [str(move) for move in legal_moves(deal)]
        return {"status": "playing", "to_move": deal.to_move, "legal": legal, **contract, **tricks}
    outcome = {**tricks, "made": result.made, "score": list(result.score)}
    if deal.single_hand:
        return {"status": "finished", "declarer": deal.declarer, **outcome}
    return {"status": "finished", **contract, "trump": deal.trump, "points": list(deal.points), **outcome}


def _list(value: object, what: str) -> list[object]:
    if not isinstance(value, list):
        raise Malformed(f"{what} must be a list, not {quoted(value)}")
    return value
