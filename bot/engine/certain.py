"""Whether a deal's score is already certain, from what everyone knows."""

from bot.engine import pair
from bot.engine.cards import Suit
from bot.engine.deal import Phase
from bot.engine.scoring import points_in_deal
from bot.engine.seats import SEATS, seats_of_side, side_of
from bot.engine.view import View


def score_is_certain(view: View) -> bool:
    """Whether every legal ending scores the same. Give it a spectator's view, between two tricks."""
    if view.phase is not Phase.TRICKS or view.single_hand or _may_be_thrown_in(view):
        return False
    assert view.declarer is not None
    side = side_of(view.declarer)
    least, most = view.points[side], points_in_deal(view.rules) - view.points[1 - side]
    targets = [
        view.target,
        *(pair.target_after(view.rules, view.target, s == side) for s in _sides_that_may_pair(view)),
    ]
    made, failed = least >= max(targets), most < min(targets)
    if failed and view.rules.routs in ("under_half", "both") and 2 * least < view.bid:
        return 2 * most < view.bid  # a rout already, which more lost tricks cannot make worse
    return (made or failed) and not _may_take_every_trick(view, side if made else 1 - side)


def _may_take_every_trick(view: View, side: int) -> bool:
    """Whether the side that has won the deal can still make a rout of it."""
    if view.rules.routs not in ("all_tricks", "both"):
        return False
    return all(trick.winner in seats_of_side(side) for trick in view.tricks)


def _may_be_thrown_in(view: View) -> bool:
    """A face-down card is always turned up in the end. Where no trump may be chosen, nobody knows that there is one."""
    card_is_down = view.seventh_card or (view.rules.trump_choice == "card" and not view.rules.no_trump)
    return view.rules.unrevealed == "void" and view.reveal is None and not card_is_down


def _sides_that_may_pair(view: View) -> set[int]:
    if view.rules.pair == "off" or view.pair is not None or len(view.tricks) > 6:
        return set()
    played = {card for trick in view.tricks for card in trick.cards}
    suits = [suit for suit in Suit if not view.reveal or suit is view.trump]
    return {
        side_of(seat)
        for suit in suits
        if played.isdisjoint(pair.PAIRS[suit])
        for seat in SEATS
        if _may_hold_pair(view, seat, suit)
    }


def _may_hold_pair(view: View, seat: int, suit: Suit) -> bool:
    if view.trump_card in pair.PAIRS[suit] and seat != view.declarer:
        return False
    # A face-down card does not follow suit, but the pair needs a second card, which would have had to.
    return not any(
        trick.cards[0].suit is suit and trick.cards[trick.seats.index(seat)].suit is not suit for trick in view.tricks
    )
