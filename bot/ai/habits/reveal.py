"""When normal asks for trump, and when it leaves it hidden."""

from bot.ai.habits.count import Count
from bot.ai.habits.weighing import chance_ours
from bot.engine.cards import of_suit, points_in
from bot.engine.rules import MAX_BID
from bot.engine.scoring import last_trick_bonus
from bot.engine.seats import side_of

_TRUST_IN_PARTNER = 0.6  # a partner this likely to keep the trick is left to it


def wants_reveal(count: Count) -> bool:
    view, best = count.view, count.best
    assert best is not None
    if view.rules.unrevealed == "void" and (won := _already_won(count)) is not None:
        return won  # a deal that ends with trump hidden does not count
    if count.is_ours(view.trick.winner) and chance_ours(count, best, ours=True) > _TRUST_IN_PARTNER:
        return False
    if not view.knows_trump:
        return True
    trumps = of_suit((*view.hand, *filter(None, [view.trump_card])), view.trump)
    if view.rules.unrevealed == "void" and not trumps:
        return view.trump is None
    worth_a_trump = points_in(view.trick.cards) > 0 or bool(count.still_to_play)
    return bool(trumps) and worth_a_trump


def _already_won(count: Count) -> bool | None:
    """Whether our side has won or lost on the points taken; None while it is open."""
    view = count.view
    assert view.declarer is not None
    declarers = side_of(view.declarer)
    if view.points[declarers] >= view.target:
        return count.is_ours(view.declarer)
    if view.points[1 - declarers] > MAX_BID + last_trick_bonus(view.rules) - view.target:
        return not count.is_ours(view.declarer)
    return None
