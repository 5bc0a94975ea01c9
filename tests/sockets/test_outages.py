"""No clock runs out while its player cannot act."""

import pytest

from standin import Party

TURN_SECONDS = 30


def dead_but_open(discord, _server):
    discord.gateway.go_dead()
    return lambda: None  # the bot must hang up and resume by itself


def answering_503(discord, _server):
    discord.api.faults.web_page(503)
    return discord.api.faults.clear


def server_unavailable(discord, server):
    discord.world.set_available(server, False)
    return lambda: discord.world.set_available(server, True)


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("outage", [dead_but_open, answering_503, server_unavailable])
async def test_a_turn_outlasts_an_outage_and_then_runs_out(running, outage):
    discord, bot, time = running
    party = Party.gather(discord.world, discord.world.add_server(), people=4)

    def moves():
        sql = "SELECT moves FROM tables WHERE channel_id = ?"
        return bot.query(sql, party.channel.id)[0][0]

    await party.host.command(party.channel, "/29config", clock=TURN_SECONDS)
    await party.start_match()
    await party.next_turn()
    await time.settle()

    mend = outage(discord, party.channel.server)
    await time.passes(TURN_SECONDS + 15)
    mend()
    await time.passes_until(lambda: discord.gateway.shards)
    await time.passes(10)
    assert moves() == ""
    assert await time.passes_until(moves)
