"""The expert's move, with a reason that is checked and that tells it apart from another move."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.ai.cast import Level
from bot.ai.effort import Effort
from bot.ai.expert import judging
from bot.ai.expert.forecast import forecast
from bot.ai.habits.count import CardCount
from bot.ai.kernel import COMPILED
from bot.ai.players import DEFAULT_EFFORT, NEW_MATCH, choose
from bot.engine import Bid, Call, Card, Match, Move, Phase, Suit, Trump, View
from bot.engine.cards import of_suit
from bot.engine.seats import partner_of

_LOW_BID, _HIGH_BID = 17, 20
_SAMPLED_DEALS = 200


class Reason(StrEnum):
    """What is true of the move. Words for a reason must claim no more than its comment does."""

    ONLY_MOVE = auto()  # nothing else is legal
    EQUAL_CARDS = auto()  # every legal move is a card with the same points, and no card still out lies between them
    LOWER_BID = auto()  # a bid, lower than the one that it is compared with
    LONG_SUIT = auto()  # a bid, with three or four cards of one suit
    JACK_WITH_SUPPORT = auto()  # a bid, with a jack and another card of its suit
    PARTNER_HOLDS_BID = auto()  # a pass, while the partner has the highest bid
    NO_LONG_SUIT = auto()  # a pass, with no more than two cards of any suit
    BIDS_ARE_HIGH = auto()  # a pass, when the lowest bid on offer is 20 or more
    NO_JACK = auto()  # a pass, in the auction or on a double, with no jack
    STRONG_TRUMPS = auto()  # a redouble or a second bid, with the jack of trump and another
    JACKS = auto()  # a call that raises the stake, with two or more jacks
    HIGH_CONTRACT = auto()  # a double or a set, against a bid of 20 or more
    LOW_CONTRACT = auto()  # a defender's pass on a double or a set, against a bid of 17 or less
    OWN_CONTRACT_HIGH = auto()  # a pass on a redouble, when our bid is 20 or more
    BEATABLE = auto()  # a pass on a single hand, with a card that a card outside the hand beats
    LONGEST_SUIT = auto()  # a trump suit that is longer than any other in the hand
    PAIR = auto()  # declaring the pair, which can only move the target our way
    ASK_TO_TRUMP = auto()  # the reveal: the opponents are winning the trick, and only a trump of ours could take it
    DRAW_TRUMPS = auto()  # leading a trump that no other player can beat, while they still hold some
    CHEAPEST_WINNER = auto()  # of several cards that are sure to win the trick for our side, the lowest
    SURE_WINNER = auto()  # after this card, no opponent can take the trick
    TRUMP_IN = auto()  # it trumps a trick that the opponents were winning
    TOP_OF_SUIT = auto()  # it is the best in the trick so far, and no other player holds a higher card of its suit
    FEED_PARTNER = auto()  # it gives points to a trick that the partner has already made sure of
    PARTNER_IS_WINNING = auto()  # the partner is winning so far, and this card leaves them to it
    CANNOT_WIN = auto()  # no card of ours can beat the opponents', and none gives them fewer points
    LESS_OFTEN_TRUMPED = auto()  # in how many sampled deals of ten an opponent trumps the trick and wins it
    WINS_MORE_TRICKS = auto()  # in how many of ten our side wins this trick
    TAKES_MORE_POINTS = auto()  # our side's mean card points in the sampled deals
    WINS_MORE_DEALS = auto()  # in how many of ten our side wins the deal
    BEST_CHANCE = auto()  # nothing simpler applies: it is the expert's judgement of what this seat has seen


class Advice(NamedTuple):
    """A move, and what sets it above another. A sampled reason has a figure for each, in the same order."""

    move: Move
    reason: Reason
    other: Move | None = None
    figures: tuple[int, int] | None = None


def hint(view: View, match: Match = NEW_MATCH, effort: Effort = DEFAULT_EFFORT, seed: int = 0) -> Advice:
    """The expert's move, compared with the one that it would think of next."""
    move = choose(view, Level.EXPERT, match=match, effort=effort, seed=seed)
    others = [each for each in view.legal if each != move]
    if not others:
        return Advice(move, Reason.ONLY_MOVE)
    other = judging.runner_up(view, move)
    if other is None and isinstance(move, Card):
        return Advice(move, Reason.EQUAL_CARDS)
    return compare(view, move, other or others[0])


def compare(view: View, move: Move, other: Move) -> Advice:
    """Why one legal move is better than another: a fact of the position if one tells them apart, or else samples."""
    if reason := fact_for(view, move, other):
        return Advice(move, reason, other)
    ours, theirs = (forecast(view, each, _SAMPLED_DEALS) if COMPILED else None for each in (move, other))
    if ours and theirs:
        in_tricks = view.phase is Phase.TRICKS
        follows = isinstance(other, Card) and (view.trick.cards or (other,))[0].suit is other.suit
        counts_points = view.phase in (Phase.TRUMP, Phase.TRICKS) and not view.single_hand
        for reason, applies, one, two, least in (
            (Reason.LESS_OFTEN_TRUMPED, follows, 10 * ours.trumped, 10 * theirs.trumped, -2),
            (Reason.WINS_MORE_TRICKS, in_tricks, 10 * ours.trick_won, 10 * theirs.trick_won, 2),
            (Reason.TAKES_MORE_POINTS, counts_points, ours.card_points, theirs.card_points, 1),
            (Reason.WINS_MORE_DEALS, True, 10 * ours.deal_won, 10 * theirs.deal_won, 1),
        ):
            if applies and (one - two) / least >= 1 and round(one) != round(two):
                return Advice(move, reason, other, (round(one), round(two)))
    return Advice(move, Reason.BEST_CHANCE, other)


def fact_for(view: View, move: Move, other: Move) -> Reason | None:
    """The most telling thing that is true of this legal move and not of the other, from this view."""
    if isinstance(move, Bid) and isinstance(other, Bid):
        return Reason.LOWER_BID if move.points < other.points else None
    shared = _facts(view, other)
    return next((reason for reason, true in _facts(view, move).items() if true and not shared.get(reason)), None)


def _facts(view: View, move: Move) -> dict[Reason, bool]:
    if isinstance(move, Card):
        return _facts_of_card(CardCount(view), move)
    if view.phase is not Phase.TRICKS:
        return _facts_of_call(view, move) | _facts_of_stake(view, move)
    theirs = not CardCount(view).is_ours(view.trick.winner)
    return {Reason.PAIR: move is Call.PAIR, Reason.ASK_TO_TRUMP: move is Call.REVEAL and theirs}


def _facts_of_call(view: View, move: Move) -> dict[Reason, bool]:
    assert view.seat is not None
    length = {suit: len(of_suit(view.dealt, suit)) for suit in Suit}
    longest = [suit for suit in Suit if length[suit] == max(length.values())]
    bids, passes = (view.phase is Phase.AUCTION and each for each in (isinstance(move, Bid), move is Call.PASS))
    return {
        Reason.LONG_SUIT: bids and length[longest[0]] >= 3,
        Reason.JACK_WITH_SUPPORT: bids and any(card.rank == "J" and length[card.suit] > 1 for card in view.dealt),
        Reason.PARTNER_HOLDS_BID: passes and view.bidder == partner_of(view.seat),
        Reason.NO_LONG_SUIT: passes and length[longest[0]] <= 2,
        Reason.LONGEST_SUIT: isinstance(move, Trump) and longest == [move.suit],
    }


def _facts_of_stake(view: View, move: Move) -> dict[Reason, bool]:
    """For raising what the deal is worth, or for declining to."""
    jacks = [card.suit for card in view.dealt if card.rank == "J"]
    bids = [each.points for each in view.legal if isinstance(each, Bid)]
    passes = move is Call.PASS
    raises = not passes and view.phase in (Phase.DOUBLING, Phase.SECOND_BID, Phase.SINGLE_HAND)
    defends = Call.DOUBLE in view.legal or Call.SET in view.legal
    trumps = of_suit(view.dealt, view.trump) if view.trump and move is not Call.SINGLE else ()
    return {
        Reason.BIDS_ARE_HIGH: passes and min(bids, default=0) >= _HIGH_BID,
        Reason.NO_JACK: passes and not jacks and view.phase in (Phase.AUCTION, Phase.DOUBLING),
        Reason.STRONG_TRUMPS: raises and len(trumps) > 1 and view.trump in jacks,
        Reason.JACKS: raises and len(jacks) > 1,
        Reason.HIGH_CONTRACT: raises and defends and view.bid >= _HIGH_BID,
        Reason.LOW_CONTRACT: passes and defends and view.bid <= _LOW_BID,
        Reason.OWN_CONTRACT_HIGH: passes and Call.REDOUBLE in view.legal and view.bid >= _HIGH_BID,
        Reason.BEATABLE: passes and Call.SINGLE in view.legal,  # a hand that cannot lose is not offered it
    }


def _facts_of_card(count: CardCount, card: Card) -> dict[Reason, bool]:
    view, best = count.view, count.best
    cards = [move for move in view.legal if isinstance(move, Card)]
    sure = [each for each in cards if count.takes_lead(each) and count.is_safe(each)]
    takes, top, is_trump = count.takes_lead(card), not count.above(card), card.suit is count.trump
    ours = count.is_ours(view.trick.winner)
    theirs = best is not None and not ours
    already_safe = ours and best is not None and count.is_safe(best)
    helpless = theirs and Call.REVEAL not in view.legal and not any(map(count.takes_lead, cards))
    return {
        Reason.DRAW_TRUMPS: best is None and is_trump and top and bool(count.unseen[card.suit]),
        Reason.CHEAPEST_WINNER: theirs and len(sure) > 1 and card is min(sure, key=lambda each: each.strength),
        Reason.FEED_PARTNER: already_safe and card.points > 0,
        Reason.SURE_WINNER: card in sure or already_safe,
        Reason.TRUMP_IN: theirs and takes and is_trump and view.trick.cards[0].suit is not card.suit,
        Reason.TOP_OF_SUIT: takes and top,
        Reason.PARTNER_IS_WINNING: ours and not takes,
        Reason.CANNOT_WIN: helpless and card.points == min(each.points for each in cards),
    }
