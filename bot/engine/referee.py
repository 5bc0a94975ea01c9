"""The three things done with a deal: begin it, list the legal moves, play one."""

from collections.abc import Sequence
from typing import Protocol

from bot.engine import void_deals
from bot.engine.cards import DECK, Card, Malformed, quoted
from bot.engine.deal import Deal, Phase, Turn
from bot.engine.moves import IllegalMove, Move
from bot.engine.phases import auction, doubling, second_bid, single_hand, tricks, trump
from bot.engine.rules import Rules
from bot.engine.seats import SEATS, left_of
from bot.i18n import N_


class _PhaseRules(Protocol):
    def legal_moves(self, deal: Deal, seat: int) -> tuple[Move, ...]: ...
    def why_not(self, deal: Deal, seat: int, move: Move) -> IllegalMove: ...
    def apply(self, deal: Deal, seat: int, move: Move) -> Deal: ...


_PHASES: dict[Phase, _PhaseRules] = {
    Phase.AUCTION: auction,
    Phase.TRUMP: trump,
    Phase.DOUBLING: doubling,
    Phase.SECOND_BID: second_bid,
    Phase.SINGLE_HAND: single_hand,
    Phase.TRICKS: tricks,
}
_QUESTIONS = {
    Phase.DOUBLING: doubling.still_to_answer,
    Phase.SECOND_BID: second_bid.still_to_answer,
    Phase.SINGLE_HAND: single_hand.still_to_answer,
}


def new_deal(rules: Rules, dealer: int, hands: Sequence[Sequence[Card]]) -> Deal:
    """Begin a deal from four hands of eight cards, each in the order dealt."""
    dealt = tuple(tuple(hand) for hand in hands)
    _check(dealer, dealt)
    first_four = tuple(hand[:4] for hand in dealt)
    return void_deals.before_auction(Deal(rules, dealer, dealt, first_four, Phase.AUCTION, left_of(dealer)))


def legal_moves(deal: Deal) -> tuple[Move, ...]:
    """The moves open to `deal.to_move`; none once the deal is over."""
    return () if deal.to_move is None else _PHASES[deal.phase].legal_moves(deal, deal.to_move)


def play(deal: Deal, move: Move) -> Deal:
    """The deal after `deal.to_move` makes this move. Raises `IllegalMove` with the rule that it breaks."""
    seat = deal.to_move
    if seat is None:
        raise IllegalMove(N_("This deal is over."))
    phase = _PHASES[deal.phase]
    if move not in phase.legal_moves(deal, seat):
        raise phase.why_not(deal, seat, move)
    return phase.apply(deal.changed(turns=(*deal.turns, Turn(seat, move))), seat, move)


def being_asked(deal: Deal) -> tuple[int, ...]:
    """Every seat still to answer the present double, second bid or single hand, in order; otherwise empty."""
    if deal.to_move is None or deal.phase not in _QUESTIONS:
        return ()
    return _QUESTIONS[deal.phase](deal, deal.to_move)


def _check(dealer: int, dealt: Sequence[Sequence[Card]]) -> None:
    if dealer not in SEATS:
        raise Malformed(f"the dealer must be a seat from 0 to 3, not {quoted(dealer)}")
    if len(dealt) != 4:
        raise Malformed(f"a deal has 4 hands, not {len(dealt)}")
    for seat, hand in enumerate(dealt):
        if len(hand) != 8:
            raise Malformed(f"seat {seat} has {len(hand)} cards, not 8")
    cards = [card for hand in dealt for card in hand]
    if len(set(cards)) != len(DECK):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Malformed(f"the card {twice} is dealt twice")
