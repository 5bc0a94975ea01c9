"""Places whose permissions are not what an interaction says they are, and messages that stand by themselves."""

import asyncio

import pytest
from discord import ChannelType

from standin import Party, until
from standin.payloads import BOT_ID

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def refusal_in(world, channel):
    party = Party.gather(world, channel, people=1)
    answer = (await party.host.command(channel, "/29 start")).original
    await until(lambda: answer.text)
    assert channel.seen_by(None) == []
    return answer.text


async def test_a_private_thread_needs_the_bot_in_it(running):
    discord, _bot, _time = running
    world = discord.world
    thread = world.add_thread(world.add_channel(world.add_server()), set(), private=True)
    assert "private thread" in await refusal_in(world, thread)

    thread.members.add(BOT_ID)
    party = Party.gather(world, thread, people=4)
    await party.start_match()
    await party.play(moves=2)
    assert len(thread.seen_by(None)) == 1


async def test_a_voice_channels_chat_needs_connect(running):
    discord, _bot, _time = running
    world = discord.world
    assert "Connect" in await refusal_in(world, world.add_channel(world.add_server(), ChannelType.voice, connect=True))


async def test_a_server_with_no_bot_user_is_told_so_and_keeps_its_data(running):
    discord, bot, time = running
    world = discord.world
    channel = world.add_channel(world.add_server(has_bot=False))
    await Party.gather(world, channel, people=1).host.command(channel, "/29config", clock=60)
    refusal = await refusal_in(world, channel)
    assert "not added as a member" in refusal
    assert f"oauth2/authorize?client_id={BOT_ID}" in refusal

    party = Party.gather(world, world.add_server(), people=1)
    await party.open_lobby()
    world.remove_bot(party.channel.server)  # which has the bot go through its servers
    removed_at = "SELECT removed_at FROM servers WHERE guild_id = ?"
    await time.passes_until(lambda: bot.query(removed_at, party.channel.server.id) != [(None,)])
    assert bot.query(removed_at, channel.server.id) == [(None,)]


async def test_after_a_late_answer_the_table_says_how_to_open_the_hand(running):
    world = running[0].world
    party = Party.gather(world, world.add_server(), people=2)
    host, guest = party.members
    await host.command(party.channel, "/29 start")
    (table,) = party.channel.seen_by(None)
    for member, action in ((guest, "join"), (host, "start")):
        tapping = asyncio.create_task(party.press(member, action))
        if member is guest:
            await asyncio.sleep(0)  # the tap is made
            world.clock.advance(4)
        assert ((await tapping).response_type is None) == (member is guest)
        await until(lambda: guest.name in table.text)

    await until(lambda: any(guest.name in line and "tap My hand" in line for line in table.text.splitlines()))
    assert (await party.press(guest, "hand")).response.reader == guest.id
    await until(lambda: "tap My hand" not in table.text)


async def test_pings_and_a_quiet_bots_tables_are_not_replies_to_a_hand(running):
    discord, _bot, time = running
    world = discord.world
    party = Party.gather(world, world.add_server(), people=4)
    await party.start_match()
    (first,) = party.channel.seen_by(None)
    await party.play(moves=1)
    on_turn = (await party.next_turn()).reader
    (ping,) = await time.passes_until(lambda: [each for each in party.channel.seen_by(None) if each.pinged])
    assert (ping.pinged, ping.reply_to) == ({on_turn}, None)

    world.delete(party.channel, first)
    (second,) = await until(lambda: [each for each in party.channel.seen_by(None) if each is not ping])
    assert (second.reply_to, bool(second.files)) == (None, True)
