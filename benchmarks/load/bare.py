"""The baseline: the least that discord.py can do with a tap, on the same network and the same schedule."""

import asyncio

import discord

from benchmarks.load.channel import Channel
from benchmarks.load.meters import Watch, spread
from benchmarks.load.network import Network
from benchmarks.load.party import Party


class _OneButton(discord.ui.View):
    @discord.ui.button(label="Pass", custom_id="29:move::pass")
    async def tapped(self, interaction: discord.Interaction, _button: discord.ui.Button) -> None:
        await interaction.response.edit_message(content="Passed.", view=self)


async def measure(tables: int, gap: float, seconds: float) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents.none()) as client:
        network, view = Network(client), _OneButton(timeout=None)
        await network.log_in()
        client.add_view(view)
        parties = [Party(network, Channel(1, number), [number]) for number in range(1, tables + 1)]
        for party in parties:
            party.channel.post({"components": view.to_components()}, reader=party.people[0])
        watch = Watch()
        playing = [asyncio.create_task(party.play(gap, until=lambda: False)) for party in parties]
        await asyncio.sleep(seconds)
        watch.stop()
        for task in playing:
            if not task.cancel():
                task.result()
    print(f"  {spread(network.traffic.waits)}")
    print(f"  {watch.stall}; {watch.cores}")
