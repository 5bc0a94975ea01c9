import json
import random

import pytest

from bot.contest.asking import question_for
from bot.contest.protocol import RULES, Answer, answer_for, moves_in
from bot.contest.rebuilding import view_from
from bot.engine import Call, Phase, parse_card, view_of
from tests.contest.examples import FOLLOW, OPENING, TRUMP, deal_after
from tests.deals import positions


def test_any_view_survives_the_wire():
    rng = random.Random(1)
    for _ in range(25):
        for deal in positions(rng, RULES):
            if not deal.over:
                view = view_of(deal, deal.to_move)
                question = question_for(view, 1500)
                rebuilt = view_from(type(question).model_validate_json(question.to_json()))
                # The order of the cards already played is not sent.
                assert set(rebuilt.dealt) == set(view.dealt)
                assert rebuilt._replace(dealt=view.dealt) == view
                for move in view.legal:
                    assert moves_in(Answer.model_validate_json(answer_for(move).to_json()), view.phase) == [move]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [("", OPENING), ("16, 17, 17, pass, pass, pass", TRUMP), (None, FOLLOW)],
    ids=["bid", "chooseTrump", "play"],
)
def test_a_question_is_written_as_the_protocol_says(moves, expected):
    deal = deal_after(moves)
    written = question_for(view_of(deal, deal.to_move), 1234.5).to_json()
    assert json.loads(written) == expected
    assert '"timeRemaining":1234,' in written


def test_a_newcomer_to_the_duel_challenges_its_survivor():
    deal = deal_after("16, 17, pass")
    state = question_for(view_of(deal, deal.to_move), 1500).bid_state
    assert (state.defender_id, state.defender_bid, state.challenger_id, state.challenger_bid) == ("B1", 17, "A2", 0)


def test_an_answer_may_ask_for_the_reveal_and_play_at_once():
    answer = Answer.model_validate_json('{"revealTrump": true, "card": "1S"}')
    assert moves_in(answer, Phase.TRICKS) == [Call.REVEAL, parse_card("AS")]
