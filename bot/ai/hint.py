"""The expert's move, with a reason that is checked against the position and not guessed."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.ai.effort import Effort
from bot.ai.habits.count import CardCount
from bot.ai.players import DEFAULT_EFFORT, NEW_MATCH, Level, choose
from bot.engine import Bid, Call, Card, Match, Move, Phase, Suit, Trump, View
from bot.engine.cards import of_suit
from bot.engine.seats import partner_of

_LOW_BID, _HIGH_BID = 17, 20


class Reason(StrEnum):
    """What is true of the move. Words for a reason must claim no more than its comment does."""

    ONLY_MOVE = auto()  # nothing else is legal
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
    SURE_WINNER = auto()  # no opponent can beat this card in this trick
    TRUMP_IN = auto()  # it trumps a trick that the opponents were winning
    TOP_OF_SUIT = auto()  # no other player holds a higher card of its suit, though it might be trumped
    FEED_PARTNER = auto()  # it gives points to a trick that the partner is sure to win
    PARTNER_IS_WINNING = auto()  # the partner is winning so far, and this card leaves them to it
    CANNOT_WIN = auto()  # no card of ours can beat the opponents', and none gives them fewer points
    BEST_CHANCE = auto()  # nothing simpler applies: it is the expert's judgement of what this seat has seen


class Hint(NamedTuple):
    """A move, and why."""

    move: Move
    reason: Reason


def hint(view: View, match: Match = NEW_MATCH, effort: Effort = DEFAULT_EFFORT, seed: int = 0) -> Hint:
    move = choose(view, Level.EXPERT, match=match, effort=effort, seed=seed)
    return Hint(move, reason_for(view, move))


def reason_for(view: View, move: Move, instead_of: Move | None = None) -> Reason:
    """The most telling thing that is true of this legal move, from this view. A review compares it with another."""
    if len(view.legal) == 1:
        return Reason.ONLY_MOVE
    if isinstance(move, Bid) and isinstance(instead_of, Bid) and move.points < instead_of.points:
        return Reason.LOWER_BID
    if isinstance(move, Card):
        facts = _facts_of_card(CardCount(view), move)
    elif view.phase is Phase.TRICKS:
        facts = {
            Reason.PAIR: move is Call.PAIR,
            Reason.ASK_TO_TRUMP: move is Call.REVEAL and not CardCount(view).is_ours(view.trick.winner),
        }
    else:
        facts = _facts_of_call(view, move) | _facts_of_stake(view, move)
    return next((reason for reason, true in facts.items() if true), Reason.BEST_CHANCE)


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
    helpless = theirs and Call.REVEAL not in view.legal and not any(map(count.takes_lead, cards))
    return {
        Reason.DRAW_TRUMPS: best is None and is_trump and top and bool(count.unseen[card.suit]),
        Reason.CHEAPEST_WINNER: theirs and len(sure) > 1 and card is min(sure, key=lambda each: each.strength),
        Reason.SURE_WINNER: card in sure,
        Reason.TRUMP_IN: theirs and takes and is_trump and view.trick.cards[0].suit is not card.suit,
        Reason.TOP_OF_SUIT: takes and top,
        Reason.FEED_PARTNER: ours and not takes and card.points > 0 and best is not None and count.is_safe(best),
        Reason.PARTNER_IS_WINNING: ours and not takes,
        Reason.CANNOT_WIN: helpless and card.points == min(each.points for each in cards),
    }
