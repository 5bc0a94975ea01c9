"""Normal's habits in the play: each card is weighed by what it does for this trick against what it is worth kept."""

from bot.ai.habits.count import Count
from bot.engine import Call, Card, Move, View
from bot.engine.cards import of_suit, points_in


def play(view: View) -> Move:
    if Call.PAIR in view.legal:
        return Call.PAIR
    count = Count(view)
    cards = [move for move in view.legal if isinstance(move, Card)]
    if Call.REVEAL in view.legal and (not cards or _wants_reveal(count)):
        return Call.REVEAL
    return max(cards, key=lambda card: (_gain(count, card) - _worth_kept(count, card), -card.strength))


def _wants_reveal(count: Count) -> bool:
    view, best = count.view, count.best
    assert best is not None
    if count.is_ours(view.trick.winner) and _chance_ours(count, best, ours=True) > 0.6:
        return False
    return not view.knows_trump or view.trump not in (None, view.trick.cards[0].suit)


def _gain(count: Count, card: Card) -> float:
    """The points that this trick should bring us, less those it should bring them."""
    trick, best = count.view.trick, count.best
    if best is None or count.takes_lead(card):
        chance = _chance_ours(count, card, ours=True)
    else:
        chance = _chance_ours(count, best, ours=count.is_ours(trick.winner))
    at_stake = points_in(trick.cards) + card.points + 0.7 * len(count.still_to_play) + 0.3
    return (2 * chance - 1) * at_stake


def _chance_ours(count: Count, best: Card, *, ours: bool) -> float:
    chance = float(ours)
    for seat in count.still_to_play:
        takes = count.can_take(seat, best)
        chance = chance + (1 - chance) * takes * 0.6 if count.is_ours(seat) else chance * (1 - takes)
    return chance


def _worth_kept(count: Count, card: Card) -> float:
    view = count.view
    if card.suit is view.trump:
        return 2.0 + card.points + (1.0 if not count.above(card) else 0.0)
    if not count.above(card):
        return 0.5 * card.points + 0.5
    guarded = len(of_suit(view.hand, card.suit)) > len(count.above(card))
    return 0.3 * card.points if guarded else -0.2 * card.points
