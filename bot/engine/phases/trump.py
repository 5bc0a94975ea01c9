"""The declarer's secret choice of trump."""

from bot.engine.cards import Suit
from bot.engine.deal import Deal
from bot.engine.moves import Call, IllegalMove, Move, Trump
from bot.engine.phases import doubling
from bot.engine.seats import with_seat
from bot.i18n import N_


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    moves: list[Move]
    if _lays_a_card(deal):
        moves = [Trump(card.suit, card) for card in deal.hands[seat]]
    else:
        moves = [Trump(suit) for suit in Suit]
    if deal.rules.seventh_card:
        moves.append(Call.SEVENTH_CARD)
    if deal.rules.no_trump:
        moves.append(Call.NO_TRUMP)
    return tuple(moves)


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    if move is Call.SEVENTH_CARD:
        return IllegalMove(N_("This table does not play the seventh card."))
    if move is Call.NO_TRUMP:
        return IllegalMove(N_("This table does not play no trump."))
    if _lays_a_card(deal):
        return IllegalMove(N_("Choose trump by laying one of your first four cards face down."))
    return IllegalMove(N_("Choose trump by naming a suit."))


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    if isinstance(move, Trump):
        hand = tuple(card for card in deal.hands[seat] if card is not move.card)
        deal = deal.changed(trump=move.suit, trump_card=move.card, hands=with_seat(deal.hands, seat, hand))
    elif move is Call.SEVENTH_CARD:
        seventh = deal.dealt[seat][6]
        deal = deal.changed(trump=seventh.suit, trump_card=seventh, seventh_card=True)
    return doubling.begin(deal, seat)


def _lays_a_card(deal: Deal) -> bool:
    return deal.rules.trump_choice == "card"
