"""What the bot remembers about Discord is checked against Discord."""

from standin import until
from standin.api.application import ENTRY_POINT


async def test_commands_sync_beside_an_entry_point_and_return_when_another_program_replaces_them(discord, bot):
    def names():
        return {each["name"] for each in discord.world.commands}

    discord.application.register({"name": "launch", "type": ENTRY_POINT, "handler": 2})
    await bot.start()
    await until(lambda: names() == {"launch", "29", "29config", "29event", "29mod"})
    await bot.stop()

    discord.world.commands[:] = [each for each in discord.world.commands if each["name"] != "29"]
    discord.application.register({"name": "weather", "description": "Another program's."})
    await bot.start()
    await until(lambda: names() == {"launch", "29", "29config", "29event", "29mod"})
    assert [each["handler"] for each in discord.world.commands if each["type"] == ENTRY_POINT] == [2]
    (ours,) = (each for each in discord.world.commands if each["name"] == "29")
    assert (ours["integration_types"], ours["contexts"]) == ([0], [0, 1]), "user installs are not allowed"
    assert "integration_type" not in bot.log


async def test_card_faces_come_after_a_503_on_the_emoji_list(discord, bot, time):
    discord.api.faults.web_page(503, "GET */emojis", times=2)
    await bot.start()
    await time.passes_until(lambda: discord.world.emojis)
    await until(lambda: len(discord.world.emojis) == 32)
    assert sum(call.status == 503 for call in discord.api.calls) == 2


async def test_a_removal_while_disconnected_is_noticed_at_the_next_login(discord, bot, time, party):
    server = party.channel.server
    await bot.start()
    await party.start_match()
    await time.passes(5)
    discord.gateway.drop(resumable=False)
    discord.world.remove_bot(server)
    removed = "SELECT 1 FROM servers WHERE guild_id = ? AND removed_at IS NOT NULL"
    await time.passes_until(lambda: bot.query(removed, server.id), seconds=60)
    assert (bot.query("SELECT status FROM tables"), bot.query("SELECT 1 FROM displays")) == ([("open",)], [])
    assert (len(discord.gateway.identified), bot.running) == (2, True)
