"""The house rule that throws in a deal too lopsided to play."""

from bot.engine.cards import of_suit, points_in
from bot.engine.deal import Deal, Phase, VoidReason
from bot.engine.seats import left_of


def checked(deal: Deal) -> Deal:
    """The deal, thrown in if need be. It is checked before the first bid and again before the first lead."""
    if not deal.rules.void_deals:
        return deal
    if deal.phase is Phase.AUCTION:
        first_two = (deal.hands[left_of(deal.dealer, places)] for places in (1, 2))
        return deal if all(points_in(hand) for hand in first_two) else deal.thrown_in(VoidReason.NO_POINTS)
    assert deal.declarer is not None
    defenders = deal.hands[left_of(deal.declarer)] + deal.hands[left_of(deal.declarer, 3)]
    if deal.trump and not of_suit(defenders, deal.trump):
        return deal.thrown_in(VoidReason.NO_TRUMPS)
    return deal
