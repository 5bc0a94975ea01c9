"""The house rules that throw in a deal too lopsided to play. Each check gives the deal, thrown in if need be."""

from bot.engine.cards import of_suit, points_in
from bot.engine.deal import Deal, VoidReason
from bot.engine.seats import left_of


def before_auction(deal: Deal) -> Deal:
    first_two = (deal.hands[left_of(deal.dealer, places)] for places in (1, 2))
    if deal.rules.void_deals and not all(points_in(hand) for hand in first_two):
        return deal.thrown_in(VoidReason.NO_POINTS)
    return deal


def after_second_deal(deal: Deal) -> Deal:
    """Freak hands. They are judged as dealt, so a face-down card counts."""
    if deal.rules.freak_hands:
        for hand in deal.dealt:
            if sum(card.rank == "J" for card in hand) == 4:
                return deal.thrown_in(VoidReason.FOUR_JACKS)
            if not points_in(hand):
                return deal.thrown_in(VoidReason.BLANK_HAND)
    return deal


def before_first_lead(deal: Deal) -> Deal:
    assert deal.declarer is not None
    defenders = deal.hands[left_of(deal.declarer)] + deal.hands[left_of(deal.declarer, 3)]
    if deal.rules.void_deals and deal.trump and not of_suit(defenders, deal.trump):
        return deal.thrown_in(VoidReason.NO_TRUMPS)
    return deal
