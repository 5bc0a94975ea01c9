"""Games whose turns take hours: their pings, by DM too, and finding the tables that wait for you."""

import re
from functools import partial

import pytest

from standin import Member, Party, until
from standin.payloads import BOT_ID
from tests.sockets.friends import from_menu, party_in

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOUR = 60 * 60


def pings_in(*channels):
    return [each for channel in channels for each in channel.seen_by(None) if each.pinged]


async def ask_for_dms(party, member):
    await member.command(party.channel, "/29 settings")
    await party.press(member, "pings", "dm")


async def test_a_match_over_three_days_pings_for_every_question(running):
    discord, bot, time = running
    world = discord.world
    party = Party.gather(world, world.add_server(), people=4)
    _host, by_dm, closed, _other = party.members
    world.closed_dms.add(closed.id)
    dm, began, seen, asked, doubles = world.dm_between(BOT_ID, by_dm.id), world.clock.now(), set(), None, 0
    await party.open_lobby(deals=1, clock=72 * HOUR)
    for member in (by_dm, closed):
        await ask_for_dms(party, member)
    await party.set_options(("switch", "doubling"), ("rule doubling", "redouble"))
    await party.press(party.host, "start")

    def ping_for(reader, since):
        found = pings_in(dm if reader == by_dm.id else party.channel)
        return next((each for each in found if reader in each.pinged and each.id > since), None)

    while not (hand := await party.next_turn()).control("rematch"):
        if world.clock.now() - began < 72 * HOUR or not doubles:
            if (question := re.findall(r"<t:(\d+)", hand.text)) != asked:  # each has its own deadline
                asked, since = question, world.clock.snowflake()
                await time.leaps(8 * HOUR)
            ping = await until(partial(ping_for, hand.reader, since))
            assert hand.reader != by_dm.id or f"/{party.channel.id}" in ping.text
            doubles += bool(hand.control("double"))
            seen.add(ping)
            await party.open_hands()
        await party.move()

    assert world.clock.now() - began >= 72 * HOUR
    assert doubles
    assert sum("refused my DM" in each.text for each in seen) == 1
    assert sum(call.code == 50007 for call in discord.api.calls) == 1
    assert "refused my DM" in (await closed.command(party.channel, "/29 settings")).original.text
    assert bot.query("SELECT ended_early FROM matches") == [(0,)]
    assert bot.lost(party.played) == []


async def test_a_newcomer_and_a_request_to_end_ping_those_who_must_answer(running):
    world = running[0].world
    party = Party.gather(world, world.add_server(), people=3)
    newcomer, channel = Member(world, party.channel.server), party.channel
    await party.open_lobby(clock=HOUR)
    await party.set_options(("rated", False))
    await party.press(party.host, "start")
    await party.next_turn()
    await party.press(newcomer, "join")
    (ping,) = await party.wait_for(lambda: pings_in(channel))
    (partner,) = (each for each in party.members if each.id in ping.pinged)
    await party.press(partner, "refuse")
    await party.wait_for(lambda: not pings_in(channel))

    await party.from_menu(party.members[1], "end")
    (ping,) = await party.wait_for(lambda: pings_in(channel))
    assert ping.pinged == {party.host.id, party.members[2].id}


async def test_a_dm_pings_for_a_group_dm_and_a_restart_does_not_repeat_it(running):
    discord, _bot, time = running
    party = party_in(discord.world, "a group DM")
    await party.open_lobby(clock=HOUR)
    for member in party.members:
        await from_menu(party, member, "settings")
        await party.press(member, "pings", "dm")
    await party.press(party.host, "start")
    dm = discord.world.dm_between(BOT_ID, (await party.next_turn()).reader)
    await time.leaps(6 * 60)
    (ping,) = await until(lambda: pings_in(dm))
    assert f"/channels/@me/{party.channel.id}" in ping.text
    await time.restart()
    await party.open_hands()
    await time.settle()
    assert pings_in(dm, party.channel) == [ping]


async def test_your_tables_are_listed_from_anywhere_with_those_waiting_for_you_first(running):
    world = running[0].world
    as_guest = Party.gather(world, world.add_server(), people=2)
    me = as_guest.members[1]
    own_dm, elsewhere = world.dm_between(BOT_ID, me.id), world.add_channel(as_guest.channel.server)
    assert "Your games" not in (await me.command(own_dm, "/29 play")).original.text
    await as_guest.open_lobby()
    alone = Party(own_dm, [me])  # which needs no user install
    await alone.start_match()
    await alone.next_turn()
    for words in ("/29 play", "/29 hand"):
        first, second = (
            line for line in (await me.command(elsewhere, words)).original.text.splitlines() if "https" in line
        )
        assert f"/@me/{own_dm.id}" in first
        assert f"/{as_guest.channel.server.id}/{as_guest.channel.id}" in second
        assert ("Waiting for you" in first, "Waiting for you" in second) == (True, False)
