"""The floor's bot: discord.py alone, answering each tap with ready-made requests. No game, drawing or database."""

import asyncio
import io
import json
import os
import random
import sys
from collections import defaultdict, deque
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

import discord

Json = dict[str, Any]

_SHOW = {"type": 2, "style": 2, "label": "Show the table", "custom_id": "29:menu::table"}


class ReadyMade(discord.ui.LayoutView):
    """Components that are JSON already. It is stopped, so that discord.py does not keep it."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._ready = components
        self.stop()

    def to_components(self) -> list[Json]:
        return self._ready

    def has_components_v2(self) -> bool:
        return True


class Bare(discord.AutoShardedClient):
    """Takes `/29 start`, `/29 hand` and taps. The script says what to send, and how often."""

    def __init__(self, script: Json) -> None:
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None, shard_count=1)
        self._script = script
        self._rng = random.Random(29)
        self._picture = self._rng.randbytes(script["picture_bytes"])
        self._tables: dict[int, tuple[discord.Interaction, int]] = {}
        self._hands: dict[int, deque[discord.Interaction]] = defaultdict(lambda: deque(maxlen=4))

    async def setup_hook(self) -> None:
        table = self._script["table"]
        self._hand, self._table = ReadyMade(self._script["hand"]), ReadyMade(table)
        self._text = ReadyMade([each for each in table if each["type"] != discord.ComponentType.media_gallery.value])

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        place, hands = interaction.channel_id, self._hands[interaction.channel_id]
        if interaction.data.get("custom_id") == _SHOW["custom_id"]:
            self._tables[place] = interaction, (await interaction.response.send_message(view=self._text)).message_id
        elif interaction.message:
            await interaction.response.edit_message(view=self._hand)
            hands.append(interaction)
            await asyncio.gather(
                *(self._edit_table(place) for _ in self._times("table_edits")),
                *(hands[n % len(hands)].edit_original_response(view=self._hand) for n in self._times("hand_edits")),
            )
        elif interaction.data["options"][0]["name"] == "start":
            await interaction.response.send_message(
                view=ReadyMade([{"type": 1, "components": [_SHOW]}]), ephemeral=True
            )
        else:
            await interaction.response.send_message(view=self._hand, ephemeral=True)
            hands.append(interaction)

    def _edit_table(self, place: int) -> Awaitable[object]:
        interaction, message_id = self._tables[place]
        fields = {"view": self._text, "attachments": []}
        if self._picture and self._times("with_picture"):
            picture = discord.File(io.BytesIO(self._picture), self._script["picture_name"])
            fields = {"view": self._table, "attachments": [picture]}
        if self._times("by_bot_token"):
            return self.get_partial_messageable(place).get_partial_message(message_id).edit(**fields)
        return interaction.edit_original_response(**fields)

    def _times(self, rate: str) -> range:
        """A whole number of times, whose mean is the script's."""
        return range(int(self._script[rate] + self._rng.random()))


if __name__ == "__main__":
    Bare(json.loads(Path(sys.argv[1]).read_text())).run(os.environ["DISCORD_TOKEN"])
