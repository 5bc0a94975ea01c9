"""`/29 history`, through the real bot."""

import json

from typer.testing import CliRunner

from bot.cli import app
from bot.engine import Record
from tests.openapi import check_requests
from tests.past_deals import add_match, played, saved_file, seed_of
from tests.simulation import actions, answer, components, text

SELECT = 3


def offered(message):
    return [int(option["value"]) for menu in components(message, SELECT) for option in menu["options"]]


async def test_it_pages_through_the_callers_matches_and_can_show_anothers_or_everyones(server):
    asha, bilal = server.people[:2]
    hers = [add_match(server, [asha]) for _ in range(7)][::-1]
    his = add_match(server, [bilal], decided=False)
    add_match(server, [asha], guild_id=2)
    page = (await server.command(asha, "history")).response
    assert (offered(page), actions(page)) == (hers[:5], ["older", "all", "verify"])
    await server.tap(asha, "older", page)
    assert (offered(page), actions(page)) == (hers[5:], ["newer", "all", "verify"])
    await server.pick(asha, page, "match", str(hers[6]))
    await server.tap(asha, "list", page)
    assert offered(page) == hers[5:], "the way back is to the same page"
    await server.tap(asha, "all", page)
    assert offered(page) == [his, *hers[:4]]
    theirs = await server.command(asha, "history", player=bilal)
    assert offered(theirs.response) == [his]
    assert "It counts for nobody" in answer(theirs)
    assert "No finished deals yet" in answer(await server.command(server.bystander, "history"))
    assert check_requests(server.env.http_requests)


async def test_every_deal_of_a_long_match_can_be_saved_as_a_record_that_replay_verifies(server):
    table_id = add_match(server, server.people[:4], count=30)
    page = (await server.command(server.host, "history")).response
    await server.pick(server.host, page, "match", str(table_id))
    assert offered(page) == list(range(1, 16))
    for _ in range(3):
        await server.pick(server.host, page, "deal", str(offered(page)[-1]))
    await server.pick(server.host, page, "deal", "30")
    saved = saved_file(server, page)
    assert Record.from_json(json.loads(saved)) == Record.of(played(seed_of(table_id, 30)))
    replayed = CliRunner().invoke(app, ["replay", "--json", "-"], input=saved)
    assert json.loads(replayed.stdout)["shuffle"] == "verified"
    assert "**Deal 30**" in text(page)
    assert check_requests(server.env.http_requests)


async def test_no_route_opens_a_deal_in_play_or_another_servers(server):
    mine = add_match(server, [server.host], count=2, decided=False, last_in_play=True)
    foreign = add_match(server, [server.bystander], guild_id=2)
    page = (await server.command(server.host, "history")).response
    for table_id, number in ((mine, 2), (foreign, 1), (99, 1), (0, 1)):
        for forged in (
            (f"29:past:0.0.{table_id}:deal", str(number)),
            (f"29:review:{table_id}.{number}:open",),
            (f"29:step:{table_id}.{number}.1:next",),
            (f"29:mistake:{table_id}.{number}.0:open",),
            (f"29:verify:{table_id}.{number}:open",),
        ):
            assert "no such finished deal" in answer(await server.forge(server.host, page, *forged))
    for table_id in (foreign, 99, 0):
        assert "no such finished deal" in answer(await server.forge(server.host, page, f"29:costliest:{table_id}:mine"))
    for forged in (("29:past:0.0.0:match", "9" * 30), ("29:past:0.0.0:match", "x"), (f"29:history:0.{2**62}:list",)):
        assert "does not work here" in answer(await server.forge(server.host, page, *forged))


async def test_a_player_can_open_their_own_deal_from_another_server(server):
    elsewhere = add_match(server, [server.host], guild_id=2)
    page = (await server.command(server.host, "history")).response
    assert "no such" not in answer(await server.forge(server.host, page, f"29:verify:{elsewhere}.1:open"))


async def test_a_match_that_a_player_walked_out_of_is_still_theirs(server):
    table_id = add_match(server, [server.host])
    server.sql("DELETE FROM deal_seats")
    assert offered((await server.command(server.host, "history")).response) == [table_id]


async def test_the_longest_names_fit_the_menus(server):
    table_id = add_match(server, server.people[:4], count=2)
    server.sql("UPDATE people SET name = ?", "e\u0301\u0302\u0303" * 20)
    page = (await server.command(server.host, "history")).response
    await server.pick(server.host, page, "match", str(table_id))
    assert check_requests(server.env.http_requests)
