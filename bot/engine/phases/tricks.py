"""The play: leading, following suit, and who takes a trick."""

from bot.engine import pair, reveal, scoring, void_deals
from bot.engine.cards import Card, Hand, Suit, of_suit, without
from bot.engine.deal import NO_TRICK, Deal, Phase, Trick
from bot.engine.moves import Call, IllegalMove, Move
from bot.engine.seats import left_of, partner_of, with_seat
from bot.engine.winning import winner_of
from bot.i18n import N_

_FOLLOW_SUIT = {
    Suit.SPADES: N_("You hold a spade, so you must play one."),
    Suit.HEARTS: N_("You hold a heart, so you must play one."),
    Suit.DIAMONDS: N_("You hold a diamond, so you must play one."),
    Suit.CLUBS: N_("You hold a club, so you must play one."),
}


def begin(deal: Deal) -> Deal:
    return void_deals.before_first_lead(deal.changed(phase=Phase.TRICKS, to_move=left_of(deal.dealer)))


def legal_moves(deal: Deal, seat: int) -> tuple[Move, ...]:
    hand = deal.hands[seat]
    moves: tuple[Move, ...]
    if not hand:
        return (Call.REVEAL,)  # the face-down card is the declarer's last
    if deal.trick.cards:
        moves = of_suit(hand, deal.trick.cards[0].suit) or reveal.moves_when_void(deal, seat)
    else:
        moves = _leads(deal, seat, hand)
    return (Call.PAIR, *moves) if pair.may_declare(deal, seat) else moves


def why_not(deal: Deal, seat: int, move: Move) -> IllegalMove:
    hand = deal.hands[seat]
    if move is Call.PAIR:
        return pair.why_not(deal, seat)
    if move is Call.REVEAL:
        return reveal.why_not(deal)
    if not isinstance(move, Card):
        return IllegalMove(N_("The play has begun: play a card."))
    if move is deal.trump_card and seat == deal.declarer and deal.reveal is None:
        return IllegalMove(N_("The face-down card cannot be played until it is turned up."))
    if move not in hand:
        return IllegalMove(N_("You do not hold that card."))
    if not deal.trick.cards:
        return IllegalMove(N_("Trump may not be led before the reveal, unless you hold nothing else."))
    led = deal.trick.cards[0].suit
    return IllegalMove(_FOLLOW_SUIT[led]) if of_suit(hand, led) else reveal.why_not_discard(deal, move)


def apply(deal: Deal, seat: int, move: Move) -> Deal:
    if not isinstance(move, Card):
        return reveal.turn_up(deal, seat) if move is Call.REVEAL else pair.declare(deal, seat)
    hands = with_seat(deal.hands, seat, without(deal.hands[seat], move))
    cards, seats = (*deal.trick.cards, move), (*deal.trick.seats, seat)
    trick = Trick(cards, seats, seats[winner_of(deal, cards)])
    following = _next_to_play(deal, seat)
    if following != seats[0]:
        return deal.changed(hands=hands, trick=trick, to_move=following)
    points = scoring.points_after(deal, trick)
    deal = deal.changed(hands=hands, trick=NO_TRICK, tricks=(*deal.tricks, trick), points=points, to_move=trick.winner)
    lost_single_hand = deal.single_hand and trick.winner != deal.declarer
    return scoring.finish(deal) if len(deal.tricks) == 8 or lost_single_hand else deal


def _leads(deal: Deal, seat: int, hand: Hand) -> Hand:
    ban = deal.rules.lead_ban
    if deal.reveal is None and (ban == "everyone" or (ban == "declarer" and seat == deal.declarer)):
        return tuple([card for card in hand if card.suit is not deal.trump]) or hand
    return hand


def _next_to_play(deal: Deal, seat: int) -> int:
    following = left_of(seat)
    sits_out = deal.single_hand and partner_of(following) == deal.declarer
    return left_of(following) if sits_out else following
