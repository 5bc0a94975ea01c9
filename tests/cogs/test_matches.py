"""Whole matches through the real bot."""

import json

import pytest

from bot.engine import PRESETS, parse_rules
from bot.engine.rules import SWITCHES
from tests.openapi import check_requests
from tests.simulation import actions, answer, text


def uses_an_interactions_token(request):
    return request.path.startswith(("/interactions/", "/webhooks/"))


async def test_one_person_plays_a_match_to_six_against_computers(server):
    await server.command(server.host, "start")
    await server.tap(server.host, "start")
    while server.state:
        await server.env.advance_time(2)  # or the whole match would fall within one second of the bot token's limit
        number = server.state.deal_number
        await server.play(until=lambda state, number=number: state.deal_number > number)
    await server.finish()
    ((first, second),) = server.sql("SELECT score_0, score_1 FROM matches")
    assert 6 in (abs(first), abs(second))
    assert "win the match" in text(server.table())
    assert "asha" in answer(await server.command(server.bystander, "leaderboard"))
    assert server.reopened == 0, "the hand came by itself and kept itself current"
    assert len(server.messages()) == 1, "a match leaves only its result"
    sheet = (await server.tap(server.bystander, "score")).response
    ((last,),) = server.sql("SELECT max(number) FROM deals")  # a long match's sheet opens at its last page
    picked = await server.pick(server.bystander, sheet, "deal", str(last))
    assert f"29:review:1.{last}:open" in str(picked.response.components)
    assert check_requests(server.env.http_requests) > 200


async def test_four_people_play_a_match_on_interaction_tokens_alone_while_they_last(server):
    await server.start(people=4, goal=3)
    before = len(server.env.http_requests)
    await server.finish()
    assert server.reopened == 0
    assert all(uses_an_interactions_token(request) for request in server.env.http_requests[before:])
    assert server.sql("SELECT count(*) FROM match_players") == [(4,)]
    assert check_requests(server.env.http_requests) > 200


def bold(offered):
    """Make every call that raises the stakes, so that each one's buttons are used."""
    wanted = ("16", "15", "17", "double", "redouble", "set", "trump seventh", "pair", "reveal", "pass")
    return next((move for move in wanted if move in offered), offered[0])


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_match_under_each_preset(server, preset):
    await server.start(people=2, preset=preset, goal=3 if preset in ("bangladesh", "twenty_eight") else 1)
    await server.play(choose=bold)
    await server.finish()
    assert set(server.sql("SELECT rules FROM deals")) == {(f'"{preset}"',)}
    assert check_requests(server.env.http_requests) > 50


async def test_a_match_with_every_switch_off_its_standard_value(server):
    switches = {name: values[-1] for name, values in SWITCHES.items()}
    await server.lobby(people=2, switches=switches, goal=3, level="expert")
    assert text(server.table()).count("•") == len(SWITCHES)
    await server.tap(server.host, "start")
    await server.play(choose=bold)
    await server.finish()
    ((rules,),) = set(server.sql("SELECT rules FROM deals"))
    assert parse_rules(json.loads(rules)).house_rules() == switches
    assert check_requests(server.env.http_requests) > 50


async def test_a_rematch_keeps_the_options_and_the_seats(server):
    await server.start(people=2, preset="classic")
    await server.finish()
    result, (asha, bilal) = server.table(), server.people[:2]
    await server.tap(bilal, "rematch", result)
    await server.tap(asha, "rematch", result)
    assert (server.state.seat_of(asha.id), server.state.seat_of(bilal.id)) == (0, 1)
    assert (server.state.options.rules, server.state.options.goal) == (PRESETS["classic"], 1)
    await server.tap(bilal, "start")
    assert "hand" in actions(server.table())
    assert server.hand(asha).id > result.id
