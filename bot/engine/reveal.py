"""Asking for trump, and what is open to a player who cannot follow suit."""

from bot.engine.cards import Card, Hand, of_suit
from bot.engine.deal import Deal, Reveal
from bot.engine.moves import Call, IllegalMove, Move
from bot.engine.seats import partner_of, with_seat
from bot.engine.winning import winner_of
from bot.i18n import N_


def moves_when_void(deal: Deal, seat: int) -> tuple[Move, ...]:
    hand = deal.hands[seat]
    if _is_hidden(deal):
        return (Call.REVEAL,) if deal.rules.must_ask else (Call.REVEAL, *hand)
    just_asked = deal.reveal == (seat, len(deal.tricks), len(deal.trick.cards))
    return _askers_cards(deal, seat, hand) if just_asked else hand


def turn_up(deal: Deal, seat: int) -> Deal:
    """Show trump to all. A face-down card returns to the declarer's hand."""
    assert deal.declarer is not None
    hands, trick = deal.hands, deal.trick
    if deal.trump_card:
        hands = with_seat(hands, deal.declarer, (*hands[deal.declarer], deal.trump_card))
    deal = deal.changed(hands=hands, reveal=Reveal(seat, len(deal.tricks), len(trick.cards)))
    if not trick.cards:
        return deal
    return deal.changed(trick=trick._replace(winner=trick.seats[winner_of(deal, trick.cards)]))


def why_not(deal: Deal) -> IllegalMove:
    if deal.single_hand:
        return IllegalMove(N_("A single hand has no trump."))
    if deal.reveal:
        return IllegalMove(N_("Trump has already been revealed."))
    return IllegalMove(N_("You may ask for the reveal only when you cannot follow suit."))


def why_not_discard(deal: Deal, card: Card) -> IllegalMove:
    if _is_hidden(deal):
        return IllegalMove(N_("You cannot follow suit, so you must ask for the reveal."))
    if card.suit is deal.trump:
        return IllegalMove(N_("You asked for the reveal, so you must play a trump that takes the trick."))
    return IllegalMove(N_("You asked for the reveal, so you must play a trump."))


def _is_hidden(deal: Deal) -> bool:
    return deal.reveal is None and not deal.single_hand


def _askers_cards(deal: Deal, seat: int, hand: Hand) -> Hand:
    duty = deal.rules.asker_plays
    trumps = of_suit(hand, deal.trump)
    if duty == "anything" or not trumps:
        return hand
    if duty == "trump" or deal.trick.winner == partner_of(seat):
        return trumps
    played = deal.trick.cards
    return tuple(card for card in trumps if winner_of(deal, (*played, card)) == len(played)) or trumps
