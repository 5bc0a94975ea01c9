"""Moves that alarm a partner, even where they cost nothing. A computer needs a reason to make one."""

from enum import StrEnum

from bot.ai.habits import contract
from bot.ai.habits.count import CardCount
from bot.engine import Bid, Call, Card, Move, Phase, View
from bot.engine.seats import partner_of


class Lapse(StrEnum):
    """What looks foolish about a move."""

    HIGH_TRUMP = "last to play, wins with a higher trump than needed"
    GIVES_POINTS = "gives points to the opponents' sure trick, with a blank legal"
    TRUMPS_PARTNER = "trumps its partner's sure winner"
    BIDS_LIGHT = "bids more than a club player would"
    OUTBIDS_PARTNER = "outbids its partner where a club player would not"


def lapses(view: View) -> dict[Move, Lapse]:
    """The legal moves that are lapses. Each has a legal alternative that is none."""
    if view.phase is Phase.AUCTION:
        return _in_auction(view)
    if view.phase is Phase.TRICKS and view.trick.cards and not view.single_hand:
        return dict(lapses_in_trick(CardCount(view)).items())
    return {}


def _in_auction(view: View) -> dict[Move, Lapse]:
    assert view.seat is not None
    lapse = Lapse.OUTBIDS_PARTNER if view.bidder == partner_of(view.seat) else Lapse.BIDS_LIGHT
    bids = [move for move in view.legal if isinstance(move, Bid)]
    chosen = bids if Call.PASS in view.legal else bids[1:]
    return {bid: lapse for bid in chosen if bid.points > contract.bid_limit(view)}


def lapses_in_trick(count: CardCount) -> dict[Card, Lapse]:
    view, best = count.view, count.best
    if best is None:
        return {}
    cards = [move for move in view.legal if isinstance(move, Card)]
    trumping = [card for card in cards if card.suit is count.trump and count.takes_lead(card)]
    if count.is_ours(view.trick.winner):
        needless = count.is_safe(best) and view.trick.cards[0].suit is not count.trump and trumping != cards
        return dict.fromkeys(trumping if needless else (), Lapse.TRUMPS_PARTNER)
    lost = [card for card in cards if count.chance_with(card) == 0]
    found: dict[Card, Lapse] = {}
    if any(not card.points for card in lost):
        found |= {card: Lapse.GIVES_POINTS for card in lost if card.points}
    if trumping and not count.still_to_play:
        lowest = min(trumping, key=lambda card: card.strength)
        found |= {card: Lapse.HIGH_TRUMP for card in trumping if not _are_equal(count, card, lowest)}
    return found


def _are_equal(count: CardCount, card: Card, other: Card) -> bool:
    return card.points == other.points and count.above(card) == count.above(other)
