"""Moves that alarm a partner: what counts as one, and that a computer makes one only for a gain."""

import random

import pytest

from bot.ai import Effort, Level, choose
from bot.ai.habits.count import CardCount
from bot.ai.habits.manners import Lapse, lapses
from bot.ai.kernel import COMPILED
from bot.engine import DECK, PRESETS, Bid, Call, Match, Record, new_deal, view_of
from tests.deals import after, cards, positions, shared_cases

CONTEST = PRESETS["contest"]
LEVELS = [Level.NORMAL, Level.EXPERT]
# Seat 0 declares in spades. Seat 1 trumps its lead and leads next, so seat 0 plays last to the second trick.
TRUMP_IS_UP = "16, pass, pass, pass, trump S, 7C, reveal, 7S, 8C, QC"
OTHERS = "7S JH 9H 8H 7H JD 8D 7D", "8C QD 9D", "QC KD AD"


def view_after(moves, *hands, rules=CONTEST):
    """Each hand names a seat's first cards, and the rest of the deck fills them up."""
    named = [cards(hand) for hand in (*hands, "", "", "")[:4]]
    rest = (card for card in DECK if not any(card in hand for hand in named))
    deal = after(new_deal(rules, 3, [[*hand, *(next(rest) for _ in range(8 - len(hand)))] for hand in named]), moves)
    return view_of(deal, deal.to_move)


def move_of(view, level, seed=0):
    return choose(view, level, match=Match(1), effort=Effort(work=200), seed=seed)


@pytest.mark.parametrize(
    ("trick", "expected"),
    [
        ("JD, QD, KD", {"JS": Lapse.HIGH_TRUMP, "KS": Lapse.HIGH_TRUMP, "TC": Lapse.GIVES_POINTS}),
        ("7D, 9D, KD", dict.fromkeys(["JS", "KS", "8S"], Lapse.TRUMPS_PARTNER)),
    ],
)
def test_the_lapses_of_the_last_to_play(trick, expected):
    view = view_after(f"{TRUMP_IS_UP}, {trick}", "7C JS KS 8S TC KC KH QH", *OTHERS)
    assert {str(move): lapse for move, lapse in lapses(view).items()} == expected


def test_an_equal_trump_is_no_lapse_and_neither_are_points_that_cannot_be_kept():
    assert not lapses(view_after(f"{TRUMP_IS_UP}, JD, QD, KD", "7C QS 8S TC AC 9C JC TH", *OTHERS))


def test_a_bid_is_a_lapse_only_past_what_the_cards_are_worth_and_never_when_it_is_forced():
    assert min(bid.points for bid in lapses(view_after("", "JS 9S AS 7H"))) == 21
    assert lapses(view_after("", "7S 8H QD KC"))[Bid(16)] is Lapse.BIDS_LIGHT
    assert lapses(view_after("16, pass", "", "", "7S 8S QD KC"))[Bid(17)] is Lapse.OUTBIDS_PARTNER
    assert Bid(16) not in lapses(view_after("pass, pass, pass", "", "", "", "7S 8H QD KC"))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.skipif(not COMPILED, reason="only the search sees that nothing is left to gain")
def test_it_makes_no_lapse_once_the_deal_is_decided(level):
    rng, met = random.Random(1), set()
    for deal in (deal for _ in range(100) for deal in positions(rng, CONTEST) if deal.reveal and not deal.over):
        view = view_of(deal, deal.to_move)
        if (rude := lapses(view)) and min(CardCount(view).needed(ours=ours) for ours in (True, False)) <= 0:
            assert choose(view, level, effort=Effort(work=40)) not in rude
            met |= set(rude.values())
    assert met == {Lapse.HIGH_TRUMP, Lapse.GIVES_POINTS, Lapse.TRUMPS_PARTNER}


@pytest.mark.parametrize("trumps", ["9S JS", "9S KS"])
def test_normal_wins_with_its_lowest_trump_whoever_holds_the_jack(trumps):
    view = view_after(f"{TRUMP_IS_UP}, JD, QD, KD", f"7C 8S {trumps} TC KC KH QH", *OTHERS)
    assert str(move_of(view, Level.NORMAL)) == "8S"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("moves", "hands"), [("", ["QS 7S AD KH"]), ("16, pass", ["", "", "TS 8S 7D KC"])])
def test_it_passes_on_a_poor_hand_whether_it_opens_or_its_partner_has_bid(level, moves, hands):
    assert {move_of(view_after(moves, *hands), level, seed) for seed in range(3)} == {Call.PASS}


@pytest.mark.skipif(not COMPILED, reason="only the search can find that a lapse gains")
def test_of_the_shared_lapses_the_expert_repeats_only_the_one_that_wins_the_deal_on_the_spot():
    for case in shared_cases("manners"):
        record = Record.from_json(case)
        deal, lapse = record.replay(case["move"]), record.moves[case["move"]]
        view = view_of(deal, deal.to_move)
        assert lapse in lapses(view)
        wins = lapses(view)[lapse] is Lapse.TRUMPS_PARTNER and (
            sum(card.points for card in (*view.trick.cards, lapse)) >= CardCount(view).needed(ours=True)
        )
        assert (move_of(view, Level.EXPERT) == lapse) == wins, case["name"]
