"""Normal's habits in the play: it rules out what a partner would not expect, and weighs the rest."""

import json
from functools import cache

from bot import DATA
from bot.ai.habits.count import CardCount
from bot.ai.habits.manners import Lapse, lapses_in_trick
from bot.ai.habits.rules_of_thumb import Reasons, occasion, reasons_for
from bot.engine import Call, Card, Move, View
from bot.engine.cards import points_in

_TRUST_IN_PARTNER = 0.6  # a partner this likely to keep the trick is left to it, and trump stays hidden


def play(view: View) -> Move:
    count = CardCount(view)
    moves = _mannerly(count, sensible_moves(count))
    return moves[0] if len(moves) == 1 else max(moves, key=lambda move: appeal(count, move))


def sensible_moves(count: CardCount) -> list[Move]:
    view = count.view
    cards = sorted((move for move in view.legal if isinstance(move, Card)), key=lambda card: card.strength)
    if Call.PAIR in view.legal:
        return [Call.PAIR]
    if not cards:
        return [Call.REVEAL]
    if view.single_hand:
        return [_in_single_hand(count, cards)]
    may_ask = Call.REVEAL in view.legal
    if may_ask and view.rules.unrevealed == "void":  # a deal that does not count suits only its losers
        if count.needed(ours=True) <= 0:
            return [Call.REVEAL]
        may_ask = count.needed(ours=False) > 0
    if count.best and count.is_ours(view.trick.winner):
        may_ask = may_ask and count.chance_with(None) <= _TRUST_IN_PARTNER
        if count.is_safe(count.best):
            cards = [card for card in cards if not (card.suit is count.trump and count.takes_lead(card))] or cards
    cards = [card for card in cards if card.rank != "J" or count.chance_with(card) > 0] or cards
    cards = [card for card in cards if not any(_does_as_well(count, lower, card) for lower in cards)]
    return [*cards, Call.REVEAL] if may_ask else [*cards]


def _mannerly(count: CardCount, moves: list[Move]) -> list[Move]:
    """The weights are fitted with the lapses left in, since those teach what a wasted card costs."""
    rude = {card: lapse for card, lapse in lapses_in_trick(count).items() if not _has_excuse(count, card, lapse)}
    return [move for move in moves if move not in rude] or moves


def _has_excuse(count: CardCount, card: Card, lapse: Lapse) -> bool:
    """A high trump may bring home the deal, and a trump is no blank to throw away."""
    view, needed = count.view, count.needed(ours=True) - points_in(count.view.trick.cards)
    if min(needed, count.needed(ours=False)) <= 0:
        return False
    if lapse is Lapse.HIGH_TRUMP:
        return card.points >= needed
    blanks = [move for move in view.legal if isinstance(move, Card) and not move.points]
    return lapse is Lapse.GIVES_POINTS and all(blank.suit is view.trump is not card.suit for blank in blanks)


def _does_as_well(count: CardCount, lower: Card, card: Card) -> bool:
    """Whether a cheaper card of the suit gives this trick the same points and the same chance."""
    if lower.suit is not card.suit or lower.strength >= card.strength or lower.points != card.points:
        return False
    return count.takes_lead(lower) == count.takes_lead(card) and count.chance_with(lower) == count.chance_with(card)


def _in_single_hand(count: CardCount, cards: list[Card]) -> Card:
    """Points mean nothing: the caller leads from the top, and one trick is all that the defenders need."""
    if count.best is None:
        return min(cards, key=lambda card: len(count.above(card)))
    return next((card for card in cards if count.takes_lead(card)), cards[0])


@cache
def weights() -> dict[str, Reasons]:
    """Each rule of thumb's worth by occasion, in chances in a hundred. benchmarks/habits.py fits them."""
    return dict(json.loads((DATA / "habits.json").read_bytes()))


def appeal(count: CardCount, move: Move) -> float:
    weight = weights()[occasion(count, move)]
    return sum(weight[reason] * strength for reason, strength in reasons_for(count, move).items())
