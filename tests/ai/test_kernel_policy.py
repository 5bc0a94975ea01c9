import random

import pytest

from bot.ai.expert import weights
from bot.ai.expert.analysis import Analysis
from bot.ai.kernel import COMPILED, codes
from bot.ai.kernel.encoding import code_of, position_of, word_of
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.features import Features
from bot.ai.kernel.inference import Inference
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.tuning import Tuning
from bot.engine import STANDARD, Call, legal_moves, new_deal, parse_move, view_of
from bot.engine.cards import four_hands
from tests.deals import after, cards, positions

HANDS = ["JS 9S AS 7H TS KH QD 7C", "JH 9H AH 7S TH QH 8H 8S", "JD 9D 8D 8C AD KS QS KC", "JC 9C AC 7D TC QC TD KD"]
DEAL = new_deal(STANDARD, 3, [cards(hand) for hand in HANDS])


def choices(seed):
    rng = random.Random(seed)
    for _ in range(40 if COMPILED else 3):
        for deal in positions(rng):
            if moves := [move for move in legal_moves(deal) if move is not Call.PAIR]:
                yield deal, moves


def test_in_a_playout_a_seat_rates_its_moves_as_if_it_saw_only_its_own_view():
    policy = Policy(weights.load())
    for deal, moves in choices(1):
        policy.rate(position_of(deal), word_of(moves))
        blind = Analysis(evidence_of(view_of(deal, deal.to_move)), 0, Tuning()).ratings(moves)
        assert [rating / codes.UNIT for rating in policy.ratings[: len(moves)]] == list(blind.values())


def test_every_feature_stays_on_its_page_and_clear_of_the_second_layer():
    features = Features()
    for deal, moves in choices(2):
        features.describe(position_of(deal), word_of(moves))
        assert features.used <= len(features.rows)
        assert all(0 <= row - features.page < codes.PAGE - codes.INNER for row in features.rows[: features.used])


def likelihood(inference, moves, move):
    position = position_of(after(DEAL, moves))
    return inference.likelihood(len(moves.split()), position, position.legal(), code_of(parse_move(move)))


def inference_at(seat):
    inference = Inference(seat, Policy(weights.load()), Tuning())
    inference.begin()
    return inference


def test_a_bid_and_a_pass_share_all_the_likelihood_and_neither_is_ruled_out():
    bids, passes = (likelihood(inference_at(1), "", move) for move in ("16", "pass"))
    assert bids + passes == pytest.approx(1)
    assert 0.01 < passes < 0.1


def test_a_partner_is_expected_to_keep_closer_to_the_policy_than_an_opponent():
    assert likelihood(inference_at(2), "", "pass") < likelihood(inference_at(1), "", "pass")


def test_one_odd_call_makes_the_next_less_surprising_until_another_deal_is_sampled():
    inference = inference_at(1)
    first, second = likelihood(inference, "", "pass"), likelihood(inference, "", "pass")
    assert second > 1.5 * first
    inference.begin()
    assert likelihood(inference, "", "pass") == first


def test_inference_that_has_judged_a_move_with_other_cards_or_another_trump_judges_it_as_a_fresh_one_would():
    rng, used, verdicts = random.Random(8), inference_at(1), set()
    pack = list(cards(" ".join(HANDS)))
    for _ in range(20):
        rng.shuffle(pack)
        start = new_deal(STANDARD, 3, four_hands(pack))
        trumps = [f"16, pass, pass, pass, trump {card}" for card in pack[:4]]
        for moves in 2 * ["", "16", "16, pass, pass, pass", *trumps]:
            position, turn = position_of(after(start, moves)), len(moves.split())
            legal = position.legal()
            for move in (code for code in range(legal.bit_length()) if legal >> code & 1):
                used.begin()
                verdict = used.likelihood(turn, position, legal, move)
                assert verdict == inference_at(1).likelihood(turn, position, legal, move)
                verdicts.add(verdict)
    assert len(verdicts) > 100
