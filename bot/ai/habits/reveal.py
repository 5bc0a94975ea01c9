"""When normal asks for trump, and when it leaves it hidden."""

from bot.ai.habits.count import Count
from bot.engine.cards import of_suit, points_in

_TRUST_IN_PARTNER = 0.6  # a partner this likely to keep the trick is left to it


def wants_reveal(count: Count) -> bool:
    view = count.view
    must_be_revealed = view.rules.unrevealed == "void"  # or the deal does not count, which suits only its losers
    won, lost = count.needed(ours=True) <= 0, count.needed(ours=False) <= 0
    if must_be_revealed and (won or lost):
        return won
    if count.is_ours(view.trick.winner) and count.chance_with(None) > _TRUST_IN_PARTNER:
        return False
    if not view.knows_trump:
        return True
    if view.trump is None:
        return must_be_revealed
    can_trump = bool(view.trump_card or of_suit(view.hand, view.trump))
    points = points_in(view.trick.cards)
    beyond_partner = count.chance_with(None) < 1 - _TRUST_IN_PARTNER
    return can_trump and (points > 1 or (beyond_partner and (points > 0 or bool(count.still_to_play))))
