import random

import pytest

from bot.ai import Level, choose
from bot.ai.mistakes import Mistake
from bot.ai.weakness import JudgedDeal, MistakeKind, kind_of, weakness_in
from bot.engine import STANDARD, Record, Rules, new_deal, parse_move, play, view_of
from tests.deals import after, cards, random_deal

HANDS = ["JS 9S AS TS 7H 8H JC 9D", "KS QS 9H AH JD AD TD KD", "JH KH QH 7D 8D QD KC QC", "8S 7S TH 9C AC TC 8C 7C"]
SPADES = "16, pass, pass, pass, trump TS, pass, pass"


@pytest.mark.parametrize(
    ("moves", "played", "better", "kind"),
    [
        ("", "20", "16", MistakeKind.OVERBID),
        ("", "pass", "16", MistakeKind.UNDERBID),
        ("16, pass, pass, pass", "trump AS", "trump TS", MistakeKind.TRUMP_CHOICE),
        ("16, pass, pass, pass, trump TS", "double", "pass", MistakeKind.RASH_RAISE),
        ("16, pass, pass, pass, trump TS", "pass", "double", MistakeKind.MISSED_RAISE),
        (SPADES, "9D", "JC", MistakeKind.LEAD),
        (f"{SPADES}, JC", "reveal", "KD", MistakeKind.EARLY_REVEAL),
        (f"{SPADES}, JC", "KD", "reveal", MistakeKind.LATE_REVEAL),
        (f"{SPADES}, 7H, 9H", "QH", "JH", MistakeKind.TRICK_LEFT),
        (f"{SPADES}, JC, KD, QC", "9C", "7C", MistakeKind.POINTS_SPENT),
        (f"{SPADES}, JC, reveal, KS, QC", "7C", "9C", MistakeKind.POINTS_WITHHELD),
    ],
)
def test_a_mistake_is_sorted_by_how_it_differs_from_the_better_move(moves, played, better, kind):
    deal = after(new_deal(Rules(doubling="redouble"), 3, [cards(hand) for hand in HANDS]), moves)
    assert kind_of(view_of(deal, deal.to_move), parse_move(played), parse_move(better)) is kind


@pytest.fixture(scope="module")
def deals():
    """Twelve deals, each with every mistake that seat 0 could be found to have made, by decision."""
    rng, found = random.Random(1), []
    for _ in range(12):
        deal, choices = random_deal(rng, STANDARD), []
        while not deal.over:
            view = view_of(deal, deal.to_move)
            move = choose(view, Level.EASY)
            if view.seat == 0 and len(view.legal) > 1:
                choices.append(
                    [
                        (
                            kind_of(view, move, other),
                            Mistake(len(deal.turns), 0, view.phase, 0, move, other, 1, 0, False, 1),
                        )
                        for other in view.legal
                        if other != move
                    ]
                )
            deal = play(deal, move)
        found.append((Record.of(deal), choices))
    return found


def judged(deals, pick):
    return [
        JudgedDeal(
            record, [each[0][1].number for each in choices], [found for each in choices if (found := pick(each))]
        )
        for record, choices in deals
    ]


def test_mistakes_that_fall_at_random_are_seldom_called_a_habit(deals):
    rng = random.Random(2)
    named = [weakness_in(judged(deals, lambda each: rng.random() < 0.15 and rng.choice(each)[1])) for _ in range(40)]
    assert sum(each is not None for each in named) <= 2


def test_a_kind_that_keeps_coming_is_named_with_its_count(deals):
    def overbids(each):
        return next((mistake for kind, mistake in each if kind is MistakeKind.OVERBID), None)

    found = judged(deals, overbids)
    times = sum(len(each.mistakes) for each in found)
    assert weakness_in(found) == (MistakeKind.OVERBID, times, times, 12)
    assert weakness_in(found[:2]) is None
