"""Normal's rules of thumb for what a card is worth, in card points. The figures were tuned in self-play."""

from bot.ai.habits.count import Count
from bot.engine import Card
from bot.engine.cards import of_suit, points_in

# Playing a card
_A_TRICK = 0.5  # the lead, and the points still to be played to it
_PARTNER_SAVES = 0.75  # of the times that a partner is able to

# Keeping a card
_TRUMP = 0.9
_TOP_TRUMP = 2.9
_MASTER = 0.25
_LAST_OF_SUIT = -0.65  # to be rid of it lets us trump the suit
_EACH_RANK = 0.02
# and each point on it
_IN_TRUMP = 0.7
_IN_MASTER = 0.45
_GUARDED = 0.6
_LOOSE = -0.15

# Leading a card
_DRAWING_TRUMPS = 1.6
_WASTING_TRUMP = -0.7
_GIVING_TRUMP_AWAY = -0.6
_EACH_CARD_OUT = 0.55  # a suit that has not gone round is the least likely to be trumped


def trick_gain(count: Count, card: Card) -> float:
    """The points that this trick should bring us with this card, less those it should bring them."""
    trick = count.view.trick
    if count.best is None or count.takes_lead(card):
        chance = chance_ours(count, card, ours=True)
    else:
        chance = chance_ours(count, count.best, ours=count.is_ours(trick.winner))
    at_stake = _A_TRICK + points_in(trick.cards) + card.points
    return (2 * chance - 1) * at_stake


def chance_ours(count: Count, best: Card, *, ours: bool) -> float:
    """The chance that our side ends up with a trick in which `best` is, so far, ours or theirs."""
    chance = float(ours)
    for seat in count.still_to_play:
        takes = count.can_take(seat, best)
        if count.is_ours(seat):
            chance += (1 - chance) * takes * _PARTNER_SAVES
        else:
            chance *= 1 - takes
    return chance


def worth_kept(count: Count, card: Card) -> float:
    """What a card should bring in later. Points that are likely to fall to the opponents are a burden."""
    view = count.view
    above, suit = len(count.above(card)), of_suit(view.hand, card.suit)
    worth = _EACH_RANK * card.strength
    if card.suit is view.trump:
        return worth + _TRUMP + _IN_TRUMP * card.points + (0 if above else _TOP_TRUMP)
    if len(suit) == 1 and (not view.knows_trump or of_suit(view.hand, view.trump)):
        worth += _LAST_OF_SUIT
    if not above:
        to_follow = len(count.unseen[card.suit]) - _following(count, card)
        lives = to_follow >= 3 or (view.knows_trump and not (view.trump and count.unseen[view.trump]))
        return worth + (_MASTER + _IN_MASTER * card.points if lives else _LOOSE * card.points)
    return worth + card.points * (_GUARDED if len(suit) > above else _LOOSE)


def lead_appeal(count: Count, card: Card) -> float:
    """What a lead does for the tricks after it."""
    view = count.view
    if card.suit is not view.trump:
        return _EACH_CARD_OUT * len(count.unseen[card.suit])
    if not count.unseen[card.suit]:
        return 0.0
    draws = count.is_ours(view.declarer) and not count.above(card)
    return (_DRAWING_TRUMPS if draws else _WASTING_TRUMP) + (0 if view.reveal else _GIVING_TRUMP_AWAY)


def _following(count: Count, card: Card) -> int:
    """How many more cards of this card's suit the present trick will draw."""
    cards = count.view.trick.cards
    return len(count.still_to_play) if not cards or cards[0].suit is card.suit else 0
