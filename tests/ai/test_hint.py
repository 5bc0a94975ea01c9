"""Each reason is held to the real cards of all four seats, which the hint itself never sees."""

import random
from collections import Counter

from bot.ai import Effort, Level, choose
from bot.ai.hint import Reason, hint, reason_for
from bot.engine import Bid, Call, Card, Phase, Suit, legal_moves, play, view_of
from bot.engine.cards import of_suit
from tests.deals import find, positions


def ours(deal, seat):
    return seat is not None and seat % 2 == deal.to_move % 2


def winning_after(deal, move):
    after = play(deal, move)
    return (after.trick if after.trick.cards else after.tricks[-1]).winner


def possible_winners(deal, trick):
    if len(deal.tricks) > trick:
        return {deal.tricks[trick].winner}
    return set().union(*(possible_winners(play(deal, move), trick) for move in legal_moves(deal)))


def surely_ours(deal, move):
    return all(ours(deal, seat) for seat in possible_winners(play(deal, move), len(deal.tricks)))


def held_by_others(deal, suit):
    gone = {turn.move for turn in deal.turns}
    others = [card for seat, hand in enumerate(deal.dealt) if seat != deal.to_move for card in hand]
    return [card for card in of_suit(others, suit) if card not in gone]


def is_top(deal, card):
    return all(other.strength < card.strength for other in held_by_others(deal, card.suit))


def lengths(deal):
    return sorted(len(of_suit(deal.dealt[deal.to_move][:4], suit)) for suit in Suit)


def seen(deal):
    return deal.dealt[deal.to_move][: 4 if deal.phase in (Phase.AUCTION, Phase.DOUBLING) else 8]


def jacks(deal):
    return [card.suit for card in seen(deal) if card.rank == "J"]


def theirs(deal):
    return deal.trick.cards and not ours(deal, deal.trick.winner)


def cards_of(deal):
    return [move for move in legal_moves(deal) if isinstance(move, Card)]


TRUTHS = {
    Reason.ONLY_MOVE: lambda deal, move: legal_moves(deal) == (move,),
    Reason.LONG_SUIT: lambda deal, move: isinstance(move, Bid) and lengths(deal)[-1] >= 3,
    Reason.JACK_WITH_SUPPORT: lambda deal, move: any(
        card.rank == "J" and len(of_suit(deal.hands[deal.to_move], card.suit)) >= 2 for card in deal.hands[deal.to_move]
    ),
    Reason.PARTNER_HOLDS_BID: lambda deal, move: move is Call.PASS and ours(deal, deal.bidder),
    Reason.NO_LONG_SUIT: lambda deal, move: move is Call.PASS and lengths(deal)[-1] <= 2,
    Reason.LOWER_BID: lambda deal, move: move.points < legal_moves(deal)[-1].points,
    Reason.BIDS_ARE_HIGH: lambda deal, move: move is Call.PASS and legal_moves(deal)[1].points >= 20,
    Reason.NO_JACK: lambda deal, move: move is Call.PASS and not jacks(deal),
    Reason.STRONG_TRUMPS: lambda deal, move: (
        deal.to_move == deal.declarer and deal.trump in jacks(deal) and len(of_suit(seen(deal), deal.trump)) >= 2
    ),
    Reason.JACKS: lambda deal, move: move is not Call.PASS and len(jacks(deal)) >= 2,
    Reason.HIGH_CONTRACT: lambda deal, move: move is not Call.PASS and not ours(deal, deal.declarer) and deal.bid >= 20,
    Reason.LOW_CONTRACT: lambda deal, move: move is Call.PASS and not ours(deal, deal.declarer) and deal.bid <= 17,
    Reason.OWN_CONTRACT_HIGH: lambda deal, move: move is Call.PASS and ours(deal, deal.declarer) and deal.bid >= 20,
    Reason.BEATABLE: lambda deal, move: move is Call.PASS and not all(is_top(deal, card) for card in seen(deal)),
    Reason.LONGEST_SUIT: lambda deal, move: len(of_suit(deal.hands[deal.to_move], move.suit)) > lengths(deal)[-2],
    Reason.PAIR: lambda deal, move: move is Call.PAIR,
    Reason.ASK_TO_TRUMP: lambda deal, move: move is Call.REVEAL and theirs(deal),
    Reason.DRAW_TRUMPS: lambda deal, move: (
        move.suit is deal.trump and not deal.trick.cards and is_top(deal, move) and held_by_others(deal, deal.trump)
    ),
    Reason.CHEAPEST_WINNER: lambda deal, move: theirs(deal) and surely_ours(deal, move),
    Reason.SURE_WINNER: lambda deal, move: winning_after(deal, move) == deal.to_move and surely_ours(deal, move),
    Reason.TRUMP_IN: lambda deal, move: (
        theirs(deal) and move.suit is deal.trump and winning_after(deal, move) == deal.to_move
    ),
    Reason.TOP_OF_SUIT: is_top,
    Reason.FEED_PARTNER: lambda deal, move: move.points and ours(deal, deal.trick.winner) and surely_ours(deal, move),
    Reason.PARTNER_IS_WINNING: lambda deal, move: winning_after(deal, move) == (deal.to_move + 2) % 4,
    Reason.CANNOT_WIN: lambda deal, move: all(
        not ours(deal, winning_after(deal, card)) and card.points >= move.points for card in cards_of(deal)
    ),
}


def test_every_reason_given_for_any_move_is_true():
    rng, given = random.Random(1), Counter()
    for _ in range(120):
        for deal in positions(rng):
            view = view_of(deal, deal.to_move)
            for move in view.legal:
                reason = reason_for(view, move, instead_of=rng.choice([None, view.legal[-1]]))
                given[reason] += 1
                if reason is not Reason.BEST_CHANCE:
                    assert TRUTHS[reason](deal, move), (reason, move, view)
    assert set(given) == set(Reason)


def test_a_hint_is_the_experts_move():
    deal = find(random.Random(2), lambda deal: deal.phase is Phase.TRICKS)
    view, effort = view_of(deal, deal.to_move), Effort(work=5)
    move = choose(view, Level.EXPERT, effort=effort, seed=3)
    assert hint(view, effort=effort, seed=3) == (move, reason_for(view, move))
