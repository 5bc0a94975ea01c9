import asyncio

from standin import Party, until


async def test_two_tables_reach_the_leaderboard_through_a_restart_and_a_dropped_gateway(discord, bot):
    server = discord.world.add_server()
    parties = four, alone = [Party.gather(discord.world, server, people) for people in (4, 1)]
    await bot.start()
    for party, goal in ((four, 1), (alone, 3)):
        await party.start_match(goal)
        await party.play(moves=len(party.members))

    assert await bot.stop() == 0
    await bot.start()
    for party in parties:
        await party.open_hands()
        await party.play(moves=len(party.members))
        await party.next_turn()

    # These taps are made while there is no connection, so only the resume's replay can bring them.
    discord.gateway.drop()
    await asyncio.gather(four.play(), alone.play())
    assert (discord.gateway.resumes, len(discord.gateway.identified)) == (1, 2)

    assert bot.query("SELECT ended_early FROM matches") == [(0,), (0,)]
    assert all(len(party.played) > len(party.members) for party in parties)
    assert bot.lost(four.played + alone.played) == []
    assert all(each.response_type for each in discord.world.interactions.values())
    assert any(call.pictures and call.status == 200 for call in discord.api.calls)
    board = (await alone.host.command(alone.channel, "/29 leaderboard")).original
    for member in four.members + alone.members:
        await until(lambda member=member: member.name in board.text or str(member.id) in board.text, seconds=3)
