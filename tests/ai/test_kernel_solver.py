import random
from collections import Counter
from itertools import islice

import pytest

from bot.ai.kernel import COMPILED, codes
from bot.ai.kernel.encoding import code_of, position_of
from bot.ai.kernel.solver import Solver
from bot.engine import STANDARD, Phase, legal_moves, new_deal, play, result_of
from bot.engine.cards import points_in
from tests.deals import after, cards, positions


def minimax(deal):
    """The ending under perfect play, by trying everything in the engine."""
    if deal.over:
        result = result_of(deal)
        return codes.VOID if result is None else codes.MADE if result.made else codes.FAILED
    declaring = deal.to_move % 2 == deal.declarer % 2
    endings = []
    for move in legal_moves(deal):
        endings.append(minimax(play(deal, move)))
        if endings[-1] == (codes.MADE if declaring else codes.FAILED):
            break
    return max(endings) if declaring else min(endings)


def open_positions(rng, cards_left):
    """Positions under random rules in which the contract still hangs on the points that are left."""
    while True:
        for deal in positions(rng):
            played = 4 * len(deal.tricks) + len(deal.trick.cards)
            if deal.phase is Phase.TRICKS and not deal.single_hand and played == 32 - cards_left:
                left = sum(points_in(hand) for hand in (*deal.hands, deal.trick.cards))
                if 0 < deal.target - deal.points[deal.declarer % 2] <= left:
                    yield deal


def test_endgames_are_solved_as_the_engine_solves_them():
    rng, solver, endings = random.Random(1), Solver(), Counter()
    for cards_left in (9, 10, 11, 12):
        for deal in islice(open_positions(rng, cards_left), 25):
            ending = minimax(deal)
            assert solver.outcome(position_of(deal)) == ending
            endings[ending] += 1
    assert min(endings[codes.MADE], endings[codes.FAILED]) > 15


@pytest.mark.skipif(not COMPILED, reason="whole deals take too long without a compiler")
def test_a_position_is_worth_its_best_move_all_through_a_deal():
    rng, solver = random.Random(2), Solver()
    for start in islice(open_positions(rng, 28), 40):
        deal = start
        while not deal.over:
            endings = {}
            for move in legal_moves(deal):
                position = position_of(deal)
                position.play(code_of(move))
                endings[move] = solver.outcome(position)
            best = (max if deal.to_move % 2 == deal.declarer % 2 else min)(endings.values())
            assert solver.outcome(position_of(deal)) == best
            deal = play(deal, rng.choice([move for move, ending in endings.items() if ending == best]))


def test_winners_are_not_safe_from_a_declarer_whose_last_card_lies_face_down():
    hands = ["QC JC QD JH KS 8D 8S AH", "9D TC TD 9H 9S 7C AS TH", "QH 7D JS KH KD 8H KC QS", "TS 7H 8C 7S AD JD 9C AC"]
    deal = after(
        new_deal(STANDARD.with_switches({"pair": "off"}), 0, [cards(hand) for hand in hands]),
        "pass, pass, 16, pass, trump 8C, 9S, JS, TS, KS, KD, JD, 8D, TD, 7H, AH, TH, KH, 8S, AS, QS, 7S,"
        "9D, 7D, AD, QD, 7C, KC",
    )
    assert Solver().outcome(position_of(deal)) == minimax(deal) == codes.MADE
