"""No clock runs out on a player who could not act."""

import asyncio
from datetime import timedelta

import discord
import pytest
from simcord.backend import serializers
from simcord.gateway import FakeWebSocket

from tests.faults.rig import carries_on, endgame, gateway, seconds_left


def missed(server):
    return server.state.seats[0].missed


async def has_its_time_and_no_more(server, left):
    await server.env.advance_time(left - 1)
    assert missed(server) == 0
    await server.env.advance_time(125)
    assert missed(server) >= 1
    await server.tap(server.host, "hand")


async def lose_gateway(server):
    await gateway(server, "shard_disconnect")
    return lambda: gateway(server, "shard_resumed")


async def lose_server(server):
    backend = server.env.backend
    backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()

    async def mend():
        whole = serializers.guild_create_payload(backend, backend.guilds[server.guild.id])
        backend.emit("GUILD_CREATE", {**whole, "unavailable": False})
        await server.env.settle()

    return mend


async def lose_web_api(server):
    server.env.inject_error("*", "*", status=503, times=None)

    async def mend():
        server.env.backend.faults.clear()
        await server.command(server.host, "hand")

    return mend


@pytest.mark.parametrize("pings", [True, False], ids=["with pings", "when the bot has nothing to send"])
@pytest.mark.parametrize("lose", [lose_gateway, lose_server, lose_web_api])
async def test_an_outage_is_given_back(server, lose, pings):
    await server.choose(server.host, pings=pings)
    await endgame(server, people=2, tricks_left=4)
    await server.env.advance_time(10)
    mend = await lose(server)
    await server.env.advance_time(600)
    await mend()
    await has_its_time_and_no_more(server, left=80)


async def test_a_gateway_that_is_dead_but_open_is_found_out_before_anyone_is_timed_out(server, monkeypatch):
    async def swallow(*_, **__):
        await asyncio.sleep(55)
        raise TimeoutError

    await endgame(server, people=2, tricks_left=4)
    with monkeypatch.context() as dead:
        dead.setattr(FakeWebSocket, "request_chunks", swallow)
        await server.env.advance_time(140)
        assert missed(server) == 0
        await gateway(server, "shard_disconnect")
    await gateway(server, "shard_resumed")
    await has_its_time_and_no_more(server, left=30)


async def test_a_hand_that_cannot_be_drawn_stops_its_owners_clock(server):
    _asha, bilal = await endgame(server, people=2)
    hand = await server.command(bilal, "hand")
    server.env.inject_error("*", f"/webhooks/*/{hand._interaction.token}*", status=500, times=None)
    await server.play(until=lambda state: state.on_turn == (1,))
    await server.env.advance_time(200)
    assert server.state.seats[1].missed == 0
    await carries_on(server)


@pytest.mark.parametrize("hours", [1, -1])
async def test_a_wall_clock_that_jumps_moves_the_deadline_with_it(server, monkeypatch, hours):
    await endgame(server, people=2, tricks_left=4)
    await server.env.advance_time(10)
    utcnow = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(hours=hours))
    await server.env.advance_time(79)
    assert (missed(server), seconds_left(server)) == (0, 1 + 3600 * hours)
    await server.env.advance_time(2)
    assert missed(server) == 1


async def test_a_routine_reconnection_gives_no_extra_time(server):
    await endgame(server, people=2, tricks_left=3)
    await server.env.advance_time(85)
    await gateway(server, "shard_disconnect")
    await server.env.advance_time(1)
    await gateway(server, "shard_resumed")
    await server.env.advance_time(4)
    assert missed(server) == 1
    await carries_on(server)


async def test_no_clock_runs_out_before_the_gateway_has_connected(server, monkeypatch):
    await endgame(server, people=2)
    with monkeypatch.context() as slow:
        slow.setattr("simcord.gateway.ShardRouter.identify", lambda *_: None)
        slow.setattr(server.env.backend, "emit", lambda *_: None)
        await server.restart()
    await server.env.advance_time(300)
    assert missed(server) == 0
    await server.restart()
    await carries_on(server)
