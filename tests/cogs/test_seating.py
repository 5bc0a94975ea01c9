"""A table that its people control."""

import pytest

from bot.tables.table import HOST_SECONDS, KEPT_SECONDS
from bot.tables.values import Stage
from tests.faults.rig import LEAD, at
from tests.simulation import actions, answer, text

pytestmark = pytest.mark.usefixtures("network")


async def test_a_newcomer_sits_down_only_when_their_partner_accepts(server):
    asha, bilal, chitra = await at(server, LEAD, people=3, goal=3, rated=False)
    dev, esha = server.people[3:]
    await server.tap(dev, "join")
    assert "dev asks to partner bilal" in text(server.table())
    assert "Only the newcomer's partner" in answer(await server.tap(asha, "accept"))
    await server.tap(bilal, "refuse")
    assert "turned you away" in answer(await server.tap(dev, "join"))
    await server.tap(esha, "join")
    await server.play(until=lambda state: state.deal_number == 2)
    assert "yet to answer" in answer(await server.tap(esha, "hand"))
    await server.restart()
    await server.command(bilal, "leave")
    assert "not playing" in answer(await server.tap(dev, "accept"))
    await server.tap(chitra, "accept")
    assert "dealt in at the next deal" in answer(await server.tap(esha, "hand"))


async def test_a_host_invites_and_removes(server):
    asha, bilal, chitra = server.people[:3]
    await server.lobby(people=2, invited_only=True)
    panel = (await server.tap(asha, "options")).response
    await server.tap(asha, "guests", panel)
    assert "whom its host has invited" in answer(await server.tap(chitra, "join"))
    await server.pick(asha, panel, "invite", chitra)
    await server.tap(chitra, "join")
    await server.pick(asha, panel, "remove", str(bilal.id))
    assert "turned you away" in answer(await server.tap(bilal, "join"))
    await server.tap(asha, "start")
    assert "whom its host has invited" in answer(await server.tap(server.bystander, "join"))
    assert [each and each.name for each in server.state.people] == ["asha", None, "chitra", None]


@pytest.mark.parametrize("wish", ["start", "end"])
async def test_guests_take_over_from_a_quiet_host_who_is_not_dealt_in(server, wish):
    asha, bilal, chitra = server.people[:3]
    await server.command(asha, "start")
    closes = server.state.deadline
    await server.tap(bilal, "join")
    await server.env.advance_time(HOST_SECONDS - 1)
    await server.tap(chitra, "join")
    assert server.state.deadline == closes
    assert "you can take over" in answer(await server.tap(bilal, "start"))
    await server.env.advance_time(1)
    await (server.tap(bilal, "start") if wish == "start" else server.menu(bilal, "end"))
    assert (
        server.state is None
        if wish == "end"
        else (server.state.stage, server.state.seat_of(asha.id)) == (Stage.PLAYING, None)
    )


async def test_a_rematch_keeps_the_old_seats_for_a_while(server):
    asha, _bilal, chitra, _dev = await at(server, LEAD)
    await server.finish()
    result, esha = server.table(), server.bystander
    assert "One of them can open it" in answer(await server.tap(esha, "rematch", result))
    await server.tap(chitra, "rematch", result)
    await server.tap(esha, "rematch", result)
    await server.tap(asha, "join")
    assert ("**asha** & **chitra**" in text(server.table()), "kept for bilal" in text(server.table())) == (True, True)
    assert "In line: esha" in text(server.table())
    await server.env.advance_time(KEPT_SECONDS)
    await server.tap(esha, "join")
    assert (server.state.seat_of(esha.id), server.state.line) == (1, ())


async def test_those_in_line_take_the_losers_seats(server):
    _asha, bilal, _chitra, dev = await at(server, "28, pass, pass, pass, trump 9S")
    waiting = [server.bystander, server.member("farid"), server.member("gita")]
    for member in waiting:
        await server.tap(member, "join")
    assert "already in line" in answer(await server.tap(waiting[0], "join"))
    await server.finish()
    await server.restart()
    await server.tap(bilal, "rotate")
    for member in (waiting[1], dev, waiting[0]):
        await server.tap(member, "join")
    assert [each.name for each in server.state.people] == ["esha", "bilal", "farid", "dev"]
    assert "In line: gita, asha, chitra" in text(server.table())


@pytest.mark.parametrize("how", ["kicked", "banned"])
async def test_a_member_who_is_thrown_out_of_the_server_is_replaced(server, how):
    asha, _bilal = await at(server, LEAD, people=2)
    server.env.backend.remove_member(server.guild.id, asha.id)
    if how == "banned":
        user = {"id": str(asha.id), "username": "asha", "discriminator": "0", "avatar": None}
        server.env.backend.emit("GUILD_BAN_ADD", {"guild_id": str(server.guild.id), "user": user})
    await server.env.advance_time(0 if how == "banned" else 46)
    assert (server.state.seat_of(asha.id), "asha left" in text(server.table())) == (None, True)


async def test_one_member_holds_only_a_few_tables(server):
    await server.command(server.host, "start")
    for _ in range(3):
        offer = (await server.command(server.host, "start")).response
        last = await server.tap(server.host, "default", offer)
    assert "already have 3 tables" in answer(last)
    assert (len(server.channel.threads), "default" in actions(offer)) == (2, True)
