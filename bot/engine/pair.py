"""The pair: the king and queen of trump, which move the target by 4."""

from bot.engine.cards import DECK, Suit, of_suit
from bot.engine.deal import Deal
from bot.engine.moves import IllegalMove
from bot.engine.rules import MAX_BID, Rules
from bot.engine.seats import partner_of, side_of
from bot.i18n import N_

WORTH = 4

PAIRS = {suit: {card for card in of_suit(DECK, suit) if card.rank in "KQ"} for suit in Suit}


def may_declare(deal: Deal, seat: int) -> bool:
    return _obstacle(deal, seat) is None


def why_not(deal: Deal, seat: int) -> IllegalMove:
    obstacle = _obstacle(deal, seat)
    assert obstacle is not None
    return IllegalMove(obstacle)


def declare(deal: Deal, seat: int) -> Deal:
    assert deal.declarer is not None
    by_declarers = side_of(seat) == side_of(deal.declarer)
    return deal.changed(pair=seat, target=target_after(deal.rules, deal.target, by_declarers))


def target_after(rules: Rules, target: int, by_declarers: bool) -> int:
    target += -WORTH if by_declarers else WORTH
    return min(max(target, rules.min_bid), MAX_BID) if rules.pair_limits else target


def _obstacle(deal: Deal, seat: int) -> str | None:
    when = deal.rules.pair
    if when == "off":
        return N_("This table does not play the pair.")
    if deal.reveal is None:
        return N_("The pair can be declared only once trump is revealed.")
    if deal.pair is not None:
        return N_("The pair has already been declared.")
    if deal.trump is None or not PAIRS[deal.trump].issubset(deal.hands[seat]):
        return N_("To declare the pair you must hold both the king and the queen of trump.")
    side = (seat, partner_of(seat))
    if when == "since_reveal" and not any(trick.winner in side for trick in deal.tricks[deal.reveal.trick :]):
        return N_("Your side must win a trick since the reveal before you declare the pair.")
    led = bool(deal.trick.seats) and deal.trick.seats[0] in side
    if when == "after_trick" and not led and not any(trick.winner in side for trick in deal.tricks):
        return N_("Your side must win or lead a trick before you declare the pair.")
    return None
