"""The single hand: one player, with no partner and no trump, undertakes to win every trick."""

from bot.engine.cards import Hand, Suit, of_suit
from bot.engine.deal import Deal, Phase
from bot.engine.moves import Call, IllegalMove, Move
from bot.engine.phases import tricks
from bot.engine.seats import left_of
from bot.i18n import N_

STAKE = 3


def begin(deal: Deal) -> Deal:
    if deal.rules.single_hand and deal.stake == 1:
        return deal.changed(phase=Phase.SINGLE_HAND, to_move=left_of(deal.dealer))
    return tricks.begin(deal)


def still_to_answer(deal: Deal, seat: int) -> tuple[int, ...]:
    """The seats from this one round to the dealer."""
    return tuple(left_of(seat, places) for places in range((deal.dealer - seat) % 4 + 1))


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    return (Call.PASS,) if _cannot_lose(deal.dealt[seat]) else (Call.PASS, Call.SINGLE)


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    if move is Call.SINGLE:
        return IllegalMove(N_("A hand that cannot lose may not be played as a single hand."))
    return IllegalMove(N_("You may only call a single hand or pass now."))


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    if move is Call.SINGLE:
        return deal.changed(
            phase=Phase.TRICKS,
            single_hand=True,
            declarer=seat,
            stake=STAKE,
            hands=deal.dealt,
            trump=None,
            trump_card=None,
            seventh_card=False,
        )
    return tricks.begin(deal) if seat == deal.dealer else deal.changed(to_move=left_of(seat))


def _cannot_lose(hand: Hand) -> bool:
    """Every suit in it is an unbroken run from the jack down."""
    suits = [of_suit(hand, suit) for suit in Suit]
    return all(card.strength >= 8 - len(cards) for cards in suits for card in cards)
