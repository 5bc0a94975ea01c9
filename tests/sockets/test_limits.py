"""Discord's 429s, as discord.py's own HTTP code meets them."""

import asyncio

from standin import until
from standin.party import moves_on


def table_of(party):
    return [each for each in party.channel.seen_by(None) if each.control("hand") and not each.pinged][-1]


async def an_hour_into_a_match(discord, bot, party):
    """The table's token has expired, so only the bot's own can edit it."""
    await bot.start()
    await party.host.command(party.channel, "/29config", clock=3600)
    await party.start_match()
    await until(lambda: len(discord.world.emojis) == 32 and any(each.files for each in party.channel.seen_by(None)))
    discord.world.clock.advance(3600)
    await party.open_hands()


async def test_a_table_too_old_to_edit_is_posted_again_at_once(discord, bot, party):
    await an_hour_into_a_match(discord, bot, party)
    old = table_of(party)
    discord.api.faults.too_many_edits(old.id)
    await party.move()
    await until(lambda: old.id not in party.channel.messages)
    assert table_of(party).id > old.id
    assert sum(call.status == 429 for call in discord.api.calls) == 1  # it was not slept out and tried again


async def test_cloudflares_block_is_waited_out(discord, bot, time, party):
    await an_hour_into_a_match(discord, bot, party)
    await time.settle()
    table = table_of(party)
    edits = table.edits
    discord.api.faults.cloudflare_block(seconds=40)
    unanswered = [asyncio.create_task(party.move())]
    await until(lambda: discord.api.calls[-1].status == 429)
    await time.passes(5)
    calls = len(discord.api.calls)
    unanswered.append(asyncio.create_task(party.open_hands()))
    await time.passes(25)
    assert discord.api.calls[calls:] == []

    for task in unanswered:
        task.cancel()
    await time.passes_until(lambda: table.edits > edits)
    await party.open_hands()
    assert moves_on(await party.next_turn())


async def test_the_global_limit_is_waited_out_while_hands_go_on(discord, bot, time, party):
    await an_hour_into_a_match(discord, bot, party)
    await time.settle()
    table, calls = table_of(party), len(discord.api.calls)
    edits = table.edits
    discord.api.faults.global_limit(seconds=40)
    await party.play(moves=1)
    await until(lambda: any(call.status == 429 for call in discord.api.calls))
    await time.passes(30)
    await party.play(moves=1)
    assert [call.status for call in discord.api.calls[calls:] if call.by_bot_token] == [429]
    await time.passes_until(lambda: table.edits > edits)  # later requests are not stuck behind the one refused
