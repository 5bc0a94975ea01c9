"""Matches at the default pace, on Discord's real limits and with its reported faults."""

import asyncio

import pytest

from standin import Limits, Member, Party, until
from standin.party import moves_on
from standin.phones import Phones


async def test_people_on_phones_play_whole_matches_with_nothing_refused(discord, bot, time):
    world = discord.world
    del bot.settings["PACE_SECONDS"]
    discord.api.limits = Limits()
    parties = [Party.gather(world, world.add_server(), people) for people in (4, 1)]
    await bot.start()
    await until(lambda: len(world.emojis) == 32)
    await time.passes(5)
    tables = [Phones(party, world.clock) for party in parties]
    for party in parties:
        await party.open_lobby(deals=2)
        await party.press(party.host, "start")
    async with asyncio.timeout(240), asyncio.TaskGroup() as group:
        flowing = group.create_task(time.flows())
        await asyncio.gather(*(phones.play() for phones in tables))
        flowing.cancel()
    assert bot.query("SELECT ended_early FROM matches") == [(0,), (0,)]
    assert sum(phones.early_taps for phones in tables)
    assert world.refused_taps == []
    assert [call for call in discord.api.calls if call.status >= 400] == []


@pytest.mark.asyncio(loop_scope="module")
async def test_play_goes_on_in_text_where_uploads_are_limited(running):
    discord, _bot, _time = running
    party = Party.gather(discord.world, discord.world.add_server(), people=4)
    party.channel.server.uploads_limited = True
    await party.start_match()
    await party.play(moves=3)
    (table,) = party.channel.seen_by(None)
    await party.wait_for(lambda: table.control("hand"))
    edits = table.edits
    await party.play(moves=1)
    await party.wait_for(lambda: table.edits > edits)
    assert table.files == []
    assert sum(call.code == 400001 for call in discord.api.calls) in (
        1,
        2,
    )  # the table and the first hand may go together


@pytest.mark.asyncio(loop_scope="module")
async def test_a_hand_whose_edit_was_lost_comes_again_with_the_reminder(running):
    discord, bot, time = running
    party = Party.gather(discord.world, discord.world.add_server(), people=4)
    await party.start_match()
    first = await party.next_turn()
    await time.settle()
    others = [each for each in party.channel.messages.values() if each.reader and each is not first]
    for hand in others:
        discord.world.lose_next_edit(hand)
    await party.move()
    await time.settle()
    assert not any(map(moves_on, party.channel.messages.values()))
    await time.passes_until(lambda: any(map(moves_on, party.channel.messages.values())))
    ((moves,),) = bot.query("SELECT moves FROM tables WHERE guild_id = ?", party.channel.server.id)
    assert len(moves.split(",")) == 1, "the turn did not have to run out"


@pytest.mark.asyncio(loop_scope="module")
async def test_a_table_speaks_its_hosts_language_where_discord_says_english_for_everyone(running):
    world = running[0].world
    channel = world.add_channel(world.add_server())
    await Party(channel, [Member(world, channel.server, locale="pt-BR")]).open_lobby()
    (lobby,) = await until(lambda: channel.seen_by(None))
    assert lobby.control("start").label == "Começar"
