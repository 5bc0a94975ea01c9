"""Taps and waiting in whole matches, on the default settings and a simulated clock.

People choose as the normal computer does. They never choose a card early or tap to cut a pause short.
"""

import asyncio
import random
import secrets
import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated

import discord
import simcord
import typer
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.ai import Level, choose
from bot.app import create_bot
from bot.demo.internals import SteppedEnv
from bot.settings import Settings
from bot.tables.table import Table
from bot.ui.words.house_rules import USUAL_PRESETS
from standin.controls import Control, moves_among
from standin.simcord_party import SimcordParty


class Evening(SimcordParty):
    """People who play match after match in one channel."""

    step_seconds: float = 4  # well within the shortest clock
    pictures = False

    def __init__(self, env: simcord.Env, people: int) -> None:
        server = env.create_guild("Club")
        uploads = {server.default_role: discord.PermissionOverwrite(attach_files=self.pictures)}
        members = [server.add_member(env.create_user(f"player{seat}")) for seat in range(people)]
        super().__init__(env, server.create_text_channel("cards", overwrites=uploads), members)
        self.counts: Counter[str] = Counter()
        self._changed_at = self._tapped_at = env.now()

    async def play(self, preset: str, deals: int) -> None:
        dealt = set()
        while True:
            await self.start_match(preset=preset)
            for live in list(self.env.bot.services.tables):
                live.watchers.append(self._note_change)
                while live in self.env.bot.services.tables:
                    dealt.add((live.table.id, live.table.deal_number))
                    if len(dealt) > deals:
                        return
                    if not await self._move(live.table):
                        await self.env.advance_time(self.step_seconds)

    async def tap(self, member: MemberActor, message: ResponseMessage, control: Control) -> InteractionResult:
        self.counts["taps"] += control.custom_id.startswith("29:turn:")
        self.counts["waiting"] += max(0, (self._changed_at - self._tapped_at).total_seconds())
        self._tapped_at = self.env.now()
        return await super().tap(member, message, control)

    def _note_change(self) -> None:
        """A wait ends with the table's last change before a tap, since the clock is moved on further than that."""
        self._changed_at = self.env.now()

    async def _move(self, table: Table) -> bool:
        """Make a move, if a hand offers one."""
        for member in self.members:
            seat = table.seat_of(member.id)
            hands = [each for each in self.seen_by(member) if each.ephemeral] if seat in table.yet_to_move else []
            if hands and (moves := moves_among(self.controls_on(hands[-1]))):
                self.counts["no choice"] += len(moves) == 1
                await self.tap_and_confirm(member, hands[-1], moves[str(choose(table.view(seat), Level.NORMAL))])
                return True
        return False


class Practising(Evening):
    """One person in Practice, with pictures. A wait lasts until their message offers a move."""

    step_seconds, pictures = 0.1, True

    async def start_match(self, goal: int | None = None, **options: object) -> None:
        await self.command(self.host, "/29 play")
        for pick in (("options",), ("preset", options["preset"]), ("start",)):
            await self.press(self.host, *pick)

    async def tap(self, member: MemberActor, message: ResponseMessage, control: Control) -> InteractionResult:
        self._note_change()
        return await super().tap(member, message, control)


async def measure(kind: type[Evening], preset: str, people: int, deals: int) -> None:
    rng = random.Random(29)
    secrets.token_hex, secrets.choice = lambda size: rng.randbytes(size).hex(), rng.choice
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(database_path=Path(folder, "pace.db"), think_ms=2)
        env = SteppedEnv(create_bot(settings))
        await env.start()
        evening = kind(env, people)
        await env.advance_time(2)
        await evening.play(preset, deals)
        await env.bot.close()
        await env.shutdown()
    counts = evening.counts
    print(
        f"{preset:13}{people:7}{deals:7}{counts['taps'] / deals:13.1f}"
        f"{counts['no choice'] / counts['taps']:11.1%}{counts['waiting'] / deals:17.1f}",
        flush=True,
    )


def main(
    deals: int = 30,
    people: Annotated[list[int], typer.Option(help="Give it again for another number.")] = (1, 4),
    preset: Annotated[list[str], typer.Option(help="Give it again for another.")] = USUAL_PRESETS,
    practice: Annotated[bool, typer.Option(help="Play Practice, by what its message shows.")] = False,
) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    print("Preset        People  Deals  Taps a deal  No choice  Waiting a deal, s")
    for count in [1] if practice else people:
        for each in preset:
            asyncio.run(measure(Practising if practice else Evening, each, count, deals))


if __name__ == "__main__":
    typer.run(main)
