import json
import random

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.ai import Effort, Level, choose
from bot.contest.clock import CLOCK_MS, choose_in_time, share_of
from bot.contest.server import create_app
from bot.engine import view_of
from tests.contest.examples import FOLLOW, OPENING, TRUMP, deal_after


@pytest.fixture
async def client():
    async with TestClient(TestServer(create_app(Level.EXPERT, Effort(work=3)))) as client:
        yield client


async def post(client, path, question):
    response = await client.post(path, json=question)
    return response.status, await response.json()


async def test_it_answers_each_question(client):
    assert await (await client.get("/hi")).json() == {"value": "hello"}
    assert (await post(client, "/bid", OPENING))[1]["bid"] >= 16
    assert await post(client, "/chooseTrump", TRUMP) == (200, {"suit": "S"})
    assert (await post(client, "/play", FOLLOW))[1] in ({"card": "9H"}, {"card": "1H"})


async def test_ids_are_any_text_and_the_first_need_not_bid_first(client):
    question = {**TRUMP, "playerIds": ["B2", "A1", "B1", "A2"], "more": "ignored"}
    renamed = json.loads(json.dumps(question).replace("A1", "রহিম 1"))
    assert await post(client, "/chooseTrump", renamed) == (200, {"suit": "S"})


@pytest.mark.parametrize("remaining", [0, -5, 0.5, 10**12])
async def test_any_clock_gets_a_move(client, remaining):
    assert (await post(client, "/play", {**FOLLOW, "timeRemaining": remaining}))[0] == 200


NOBODY_HAS_HEARTS = {
    "cards": ["9S", "1S", "8H", "7D", "7C", "8C", "KS"],
    "playerId": "A1",
    "played": [],
    "handsHistory": [["A1", ["7H", "QS", "QC", "7S"], "A1"]],
    "trumpRevealed": False,
}


@pytest.mark.parametrize(
    ("path", "question", "cause"),
    [
        ("/bid", [], "the body: Input should be an object"),
        ("/bid", TRUMP, "bidState: Field required"),
        ("/bid", OPENING | {"timeRemaining": "soon"}, "timeRemaining"),
        ("/bid", OPENING | {"cards": ["JS", "9S", "AS", "7H"]}, "'AS' is not a card"),
        ("/bid", OPENING | {"cards": ["JS", "9S", [], "7H"]}, "cards.2"),
        ("/bid", OPENING | {"cards": ["JS", "9S", "7H"]}, "should hold 4 cards"),
        ("/bid", OPENING | {"cards": ["JS", "JS", "1S", "7H"]}, "JS appears twice"),
        ("/bid", OPENING | {"playerId": "C3"}, "'C3' is not one of playerIds"),
        ("/bid", OPENING | {"playerIds": ["A1", "A1", "A2", "B2"]}, "must differ"),
        ("/bid", OPENING | {"bidHistory": [["B2", 15]]}, "at least 16"),
        ("/bid", OPENING | {"bidHistory": [["A1", 16]]}, "it is the turn of 'B1'"),
        ("/bid", OPENING | {"bidHistory": [["B2", 16]]}, "bidState: it does not agree"),
        ("/bid", OPENING | TRUMP, "the auction is over"),
        ("/chooseTrump", OPENING, "the auction is still open"),
        ("/chooseTrump", TRUMP | {"playerId": "B1"}, "it is the turn of 'A1'"),
        ("/play", FOLLOW | {"bidHistory": []}, "the auction is still open"),
        ("/play", FOLLOW | {"played": ["JS"]}, "JS appears twice"),
        ("/play", FOLLOW | {"played": ["7H", "8H"]}, "it is the turn of 'A1'"),
        ("/play", FOLLOW | {"handsHistory": [["A1", ["JS", "QS", "QC", "7S"], "B1"]]}, "did not win trick 1"),
        ("/play", FOLLOW | {"handsHistory": [["A1", ["JS", "QD", "QC", "7S"], "A1"]]}, "must play one"),
        ("/play", FOLLOW | {"trumpRevealed": {"hand": 5, "playerId": "A2"}}, "has not come"),
        ("/play", FOLLOW | {"trumpRevealed": {"hand": 1, "playerId": "B1"}}, "only when you cannot follow"),
        ("/play", FOLLOW | {"trumpRevealed": False}, "only the declarer may be told"),
        ("/play", FOLLOW | {"trumpSuit": False}, "must be told the suit"),
        ("/play", FOLLOW | {"trumpSuit": "X"}, "neither a suit"),
        ("/play", FOLLOW | {"teams": FOLLOW["teams"][:1] * 2}, "teams: 'B1' and 'B2' are a side"),
        ("/play", FOLLOW | NOBODY_HAS_HEARTS, "the unseen cards cannot be shared"),
    ],
)
async def test_a_bad_request_is_told_its_cause(client, path, question, cause):
    status, answer = await post(client, path, question)
    assert status == 400
    assert cause in answer["error"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "Invalid JSON"),
        (b"\xff\xfe", 400, "Invalid JSON"),
        (b"[" * 5000, 400, "Invalid JSON"),
        (json.dumps(OPENING).replace("1234", "NaN").encode(), 400, "finite"),
        (b" " * 20_000, 413, "larger than 16384 bytes"),
    ],
    ids=["empty", "not text", "deep", "not a number", "oversized"],
)
async def test_a_bad_body_is_told_its_cause(client, body, status, cause):
    response = await client.post("/bid", data=body)
    assert response.status == status
    assert cause in (await response.json())["error"]


async def test_a_wrong_path_or_method_is_told_the_right_ones(client):
    for response, status in ((await client.get("/bid"), 405), (await client.post("/pass"), 404)):
        assert response.status == status
        assert "/chooseTrump" in (await response.json())["error"]


async def test_no_damage_to_a_request_is_a_server_error(client):
    rng = random.Random(1)
    values = [None, True, 0, -1, 8, 10**30, "", "A1", "B2", "7H", "9S", "H", [], {}]
    for _ in range(300):
        question = parent = json.loads(json.dumps(FOLLOW))
        while True:
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not isinstance(parent[key], dict | list) or rng.random() < 0.2:
                break
            parent = parent[key]
        parent[key] = rng.choice(values)
        assert (await post(client, "/play", question))[0] in (200, 400)


def test_spending_every_share_leaves_time_on_the_clock():
    remaining, view = CLOCK_MS, view_of(deal_after(), 1)
    for _ in range(30):
        remaining -= share_of(remaining, view)
    assert remaining >= 200


def test_with_no_time_to_search_the_expert_plays_by_habit():
    view = view_of(deal_after(), 1)
    assert choose_in_time(view, Level.EXPERT, 100, Effort()) == choose(view, Level.NORMAL)
