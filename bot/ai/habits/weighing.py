"""Normal's rules of thumb for a card, each worth so many card points. They were fitted to the expert's judgement."""

from bot.ai.habits.count import Count
from bot.engine import Card
from bot.engine.cards import of_suit, points_in
from bot.engine.seats import partner_of


def appeal(count: Count, card: Card) -> float:
    """What a card does for this trick, less what it would be worth kept."""
    is_trump = card.suit is count.view.trump
    worth = _for_this_trick(count, card) - (_trump_kept if is_trump else _side_card_kept)(count, card)
    if count.best is None:
        worth += (_trump_led if is_trump else _side_card_led)(count, card)
    return worth


def _for_this_trick(count: Count, card: Card) -> float:
    view, chance = count.view, count.chance_with(card)
    on_table = points_in(view.trick.cards)
    worth = 1.2 * chance * on_table + (2.1 * chance - 1) * card.points
    if on_table + card.points >= count.needed(ours=True):
        worth += chance * (2.0 if view.trick.cards else 0.8)
    if on_table + card.points >= count.needed(ours=False):
        worth -= (1 - chance) * 2.1
    if _follows(count, card):
        to_come = 0.5 * points_in(count.unseen[card.suit]) if count.still_to_play else 0
        return worth + chance * to_come - 0.12 * card.strength
    if view.trick.cards:
        return worth + chance * 0.8 * len(count.still_to_play) - 0.01 * card.strength
    return worth


def _trump_kept(count: Count, card: Card) -> float:
    trumps, above = of_suit(count.view.hand, card.suit), len(count.above(card))
    worth = card.points * (1.3 if not above else 1.0 if len(trumps) > above else 0)
    if len(trumps) == 1:
        worth -= 0.5  # it would fall to the next lead of trumps
    if count.view.trick.cards and not _follows(count, card):
        worth += 1.5 if not above else 0.9 if _guards(count, card) else 0.1
    return worth


def _side_card_kept(count: Count, card: Card) -> float:
    view = count.view
    suit, above, out = of_suit(view.hand, card.suit), len(count.above(card)), len(count.unseen[card.suit])
    worth = card.points * (0.9 if not above else 0.5 if len(suit) > above else 0)
    worth -= card.points * 0.95 * count.may_be_trumped(card.suit)
    if len(suit) == 1:
        worth -= 0.4
    if not above and _has_equal(count, card):
        worth -= 0.5
    if view.trick.cards and not _follows(count, card) and (trumps := len(of_suit(view.hand, view.trump))):
        # Shortening a suit that the others still hold lets us trump it.
        worth -= 0.6 / len(suit) + (0.17 * out if trumps > 1 else 0)
    return worth


def _trump_led(count: Count, card: Card) -> float:
    view = count.view
    worth = 0.5 * _has_equal(count, card) - 0.6 * _is_under_a_master(count, card)
    if count.is_ours(view.declarer):  # draw trumps while the defenders have some, above all from the longest holding
        longest = 2 * len(of_suit(view.hand, card.suit)) > len(count.unseen[card.suit])
        worth += 2.2 * count.opponents_hold_trump() + 0.9 * longest - 1.9
    return worth


def _side_card_led(count: Count, card: Card) -> float:
    view, unseen = count.view, count.unseen[card.suit]
    worth = -1.3 * _is_under_a_master(count, card)
    if not count.is_ours(view.declarer):
        worth += 0.1 * card.strength
    if not view.reveal:  # open a suit with points still in it, which the partner may be able to trump
        worth += 0.1 * points_in(unseen) + 0.8 * (1 - count.holds_any(partner_of(count.seat), unseen))
        worth -= 0.5 * (len(count.above(card)) == 1)  # a nine must wait for the jack to go
    return worth


def _follows(count: Count, card: Card) -> bool:
    cards = count.view.trick.cards
    return bool(cards) and cards[0].suit is card.suit


def _others_of_suit(count: Count, card: Card) -> list[Card]:
    return [other for other in of_suit(count.view.hand, card.suit) if other is not card]


def _has_equal(count: Count, card: Card) -> bool:
    """Whether we hold another card that wins and loses to just the same ones."""
    return any(count.above(other) == count.above(card) for other in _others_of_suit(count, card))


def _is_under_a_master(count: Count, card: Card) -> bool:
    return any(other.strength > card.strength and not count.above(other) for other in _others_of_suit(count, card))


def _guards(count: Count, card: Card) -> bool:
    """Whether this is the one card that keeps our second-best of the suit from falling to the best."""
    others = _others_of_suit(count, card)
    return len(others) == 1 and others[0].strength > card.strength and len(count.above(others[0])) == 1
