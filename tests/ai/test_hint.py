"""Each reason is held to the real cards of all four seats, which the hint itself never sees."""

import random
from collections import Counter
from itertools import chain, pairwise

import pytest

from bot.ai import Effort, Level, choose
from bot.ai.hint import Reason, compare, fact_for, hint
from bot.ai.kernel import COMPILED
from bot.engine import (
    PRESETS,
    STANDARD,
    Bid,
    Call,
    Card,
    Phase,
    Suit,
    Trump,
    legal_moves,
    new_deal,
    play,
    view_of,
)
from bot.engine.cards import of_suit
from tests.deals import after, cards, exchanged, positions

compiled = pytest.mark.skipif(not COMPILED, reason="uncompiled, no deals are sampled for a reason")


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
    Reason.LONG_SUIT: lambda deal, move: isinstance(move, Bid) and lengths(deal)[-1] >= 3,
    Reason.JACK_WITH_SUPPORT: lambda deal, move: (
        isinstance(move, Bid)
        and any(
            card.rank == "J" and len(of_suit(deal.hands[deal.to_move], card.suit)) >= 2
            for card in deal.hands[deal.to_move]
        )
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
    Reason.LONGEST_SUIT: lambda deal, move: (
        isinstance(move, Trump) and len(of_suit(deal.hands[deal.to_move], move.suit)) > lengths(deal)[-2]
    ),
    Reason.PAIR: lambda deal, move: move is Call.PAIR,
    Reason.ASK_TO_TRUMP: lambda deal, move: move is Call.REVEAL and theirs(deal),
    Reason.DRAW_TRUMPS: lambda deal, move: (
        move.suit is deal.trump and not deal.trick.cards and is_top(deal, move) and held_by_others(deal, deal.trump)
    ),
    Reason.CHEAPEST_WINNER: lambda deal, move: theirs(deal) and surely_ours(deal, move),
    Reason.SURE_WINNER: surely_ours,
    Reason.TRUMP_IN: lambda deal, move: (
        theirs(deal) and move.suit is deal.trump and winning_after(deal, move) == deal.to_move
    ),
    Reason.TOP_OF_SUIT: lambda deal, move: is_top(deal, move) and winning_after(deal, move) == deal.to_move,
    Reason.FEED_PARTNER: lambda deal, move: move.points and ours(deal, deal.trick.winner) and surely_ours(deal, move),
    Reason.PARTNER_IS_WINNING: lambda deal, move: winning_after(deal, move) == (deal.to_move + 2) % 4,
    Reason.CANNOT_WIN: lambda deal, move: all(
        not ours(deal, winning_after(deal, card)) and card.points >= move.points for card in cards_of(deal)
    ),
}


def may_claim(reason, deal, move):
    """Whether a reason could as well be given for this move, as far as its player can tell."""
    if isinstance(move, Call) and deal.phase is Phase.TRICKS:
        return reason in (Reason.PAIR, Reason.ASK_TO_TRUMP) and TRUTHS[reason](deal, move)
    if reason in (Reason.SURE_WINNER, Reason.FEED_PARTNER):  # the real cards may make sure what the player cannot
        rng = random.Random(0)
        worlds = (exchanged(rng, deal, deal.to_move, swaps=12) for _ in range(200))
        return all(TRUTHS[reason](each, move) for each in chain([deal], worlds))
    if reason is Reason.CHEAPEST_WINNER:
        return may_claim(Reason.SURE_WINNER, deal, move) and move.strength == min(
            each.strength for each in cards_of(deal)
        )
    if reason is Reason.LOWER_BID:
        return move == next(each for each in legal_moves(deal) if isinstance(each, Bid))
    return TRUTHS[reason](deal, move)


def test_every_fact_given_for_any_move_is_true():
    rng, given = random.Random(1), set()
    for _ in range(120):
        for deal in positions(rng):
            view = view_of(deal, deal.to_move)
            for move in view.legal:
                other = rng.choice(view.legal)
                if other != move and (reason := fact_for(view, move, other)):
                    given.add(reason)
                    assert TRUTHS[reason](deal, move), (reason, move, view)
    assert given == set(TRUTHS)


@compiled
def test_no_reason_holds_equally_for_the_move_that_it_criticises(monkeypatch):
    monkeypatch.setattr("bot.ai.hint._SAMPLED_DEALS", 25)
    rng, reasons = random.Random(3), Counter()
    while reasons.total() < 400:
        for deal, later in pairwise(positions(rng, rng.choice([STANDARD, PRESETS["bangladesh"]]))):
            view, played = view_of(deal, deal.to_move), later.turns[-1].move
            if (better := choose(view, Level.EXPERT, effort=Effort(work=0))) == played:
                continue
            advice = compare(view, better, played)
            reasons[advice.reason] += 1
            if advice.figures:
                ours, theirs = advice.figures
                assert ours < theirs if advice.reason is Reason.LESS_OFTEN_TRUMPED else ours > theirs
            elif advice.reason is not Reason.BEST_CHANCE:
                assert not may_claim(advice.reason, deal, played), advice
    assert len(reasons) > 15


HANDS = ["JS 9S AS TS 7H 8H JC 9D", "KS QS 9H AH JD AD TD KD", "JH KH QH 7D 8D QD KC QC", "8S 7S TH 9C AC TC 8C 7C"]
SPADES = after(new_deal(STANDARD, 3, [cards(hand) for hand in HANDS]), "16, pass, pass, pass, trump TS")


def test_a_partner_who_is_winning_is_no_reason_between_two_cards_that_leave_them_the_trick():
    deal = after(SPADES, "JC, KD")
    assert fact_for(view_of(deal, 2), *cards("KC QC")) is None


@compiled
def test_a_lead_into_a_shown_void_is_said_to_be_trumped():
    hands = ["JS 9S AS TS JC 9C JH 8H", HANDS[1], "7C KH QH 7D 8D QD KC QC", "8S 7S TH 7H 9D AC TC 8C"]
    deal = after(
        new_deal(STANDARD, 3, [cards(hand) for hand in hands]),
        "16, pass, pass, pass, trump TS, JC, reveal, KS, QC, 8C, AH, QH, 7H, JH",
    )
    advice = compare(view_of(deal, 0), *cards("8H 9C"))
    assert advice.reason is Reason.LESS_OFTEN_TRUMPED
    assert advice.figures[0] < 5 <= advice.figures[1]


def test_a_hint_is_the_experts_move_set_beside_its_next_best():
    view, effort = view_of(SPADES, 0), Effort(work=5)
    advice = hint(view, effort=effort, seed=3)
    assert advice.move == choose(view, Level.EXPERT, effort=effort, seed=3)
    assert advice.other in set(view.legal) - {advice.move}
    assert advice == compare(view, advice.move, advice.other)


@pytest.mark.parametrize(("moves", "reason"), [("JC, KD", Reason.EQUAL_CARDS), ("7H, 9H, JH", Reason.ONLY_MOVE)])
def test_a_hint_says_when_there_is_nothing_to_choose(moves, reason):
    deal = after(SPADES, moves)
    assert hint(view_of(deal, deal.to_move), effort=Effort(work=5)).reason is reason
