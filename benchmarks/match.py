"""Whole matches as players would meet them: over sockets, in real time, at the default pace and Discord's limits.

Four people play one, and one person with three computers another. They see each edit 400 ms late, and sometimes choose
a card early. docs/figures.md gives the method.
"""

import asyncio
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import typer

from benchmarks.load.stage import make_lifelike, staged
from standin import BotProcess, Party, SimulatedDiscord, until
from standin.messages import SimulatedMessage
from standin.party import moves_on
from standin.phones import Phones
from standin.process import THIS_CHECKOUT

PICTURE_GAP_SECONDS = 1.5
_DRAWING_SECONDS = 0.1  # a tap this shortly before a picture's upload is not in that picture
_POLL_SECONDS = 0.02
_CARD_EMOJI = 32


class Timeline:
    """When the game moved on in the database, and when its messages did."""

    def __init__(self, party: Party, bot: BotProcess) -> None:
        self.moves: list[float] = []
        self.frames: list[float] = []  # of the public table
        self.offers: list[tuple[float, bool]] = [(time.perf_counter(), False)]  # whether any hand offers a move
        self._channel, self._bot = party.channel, bot
        party.channel.watchers.append(self._note)

    async def follow_moves(self) -> None:
        before = None
        while True:
            if (deals := (self._bot.move_logs(), self._bot.query("SELECT count(*) FROM deals"))) != before:
                before = deals
                self.moves.append(time.perf_counter())
            await asyncio.sleep(_POLL_SECONDS)

    def longest_stall(self) -> float:
        """From a move until the table next changes, or until the hand that it has put on turn says so."""
        tables = (next((at for at in self.frames if at > move), move) - move for move in self.moves)
        hands = (at - max((move for move in self.moves if move < at), default=at) for at, on in self.offers if on)
        return max((*tables, *hands))

    def waiting(self) -> float:
        """The time in which no person had a move to make."""
        spells = pairwise([*self.offers, (self.frames[-1], True)])
        return sum(max(0, end - start) for (start, offered), (end, _) in spells if not offered)

    def _note(self, message: SimulatedMessage) -> None:
        if message.reader is None and not message.pinged:
            self.frames.append(time.perf_counter())
        if (offered := any(map(moves_on, self._channel.messages.values()))) != self.offers[-1][1]:
            self.offers.append((time.perf_counter(), offered))


def hurried_pictures(discord: SimulatedDiscord) -> int:
    """Those that follow another too soon, with no tap between the two."""
    uploads = [call.at for call in discord.api.calls if call.pictures]
    taps = [each.sent_at for each in discord.world.interactions.values()]
    return sum(
        later - earlier < PICTURE_GAP_SECONDS and not any(earlier - _DRAWING_SECONDS < tap < later for tap in taps)
        for earlier, later in pairwise(uploads)
    )


async def measure(checkout: Path, people: int, deals: int) -> dict[str, str]:
    async with staged(checkout) as (discord, bot):
        party = Party.gather(discord.world, discord.world.add_server(), people)
        make_lifelike(discord, bot)
        await bot.start()
        await until(lambda: len(discord.world.emojis) >= _CARD_EMOJI, 120)
        phones = Phones(party, discord.world.clock)
        await party.open_lobby(deals=deals)
        await asyncio.sleep(PICTURE_GAP_SECONDS)
        began, timeline = time.perf_counter(), Timeline(party, bot)
        await party.press(party.host, "start")
        following = asyncio.create_task(timeline.follow_moves())
        await phones.play()
        following.cancel()
        statuses = Counter(call.status for call in discord.api.calls)
        dealt = len(bot.move_logs())
        return {
            "Deals, seconds": f"{dealt}, {time.perf_counter() - began:.0f}",
            "Taps, of which early": f"{phones.taps}, {phones.early_taps}",
            "Taps refused by Discord": str(len(discord.world.refused_taps)),
            "Answers of 429": str(statuses[429]),
            "Answers of 404": str(statuses[404]),
            "Longest stall (s)": f"{timeline.longest_stall():.2f}",
            "Pictures uploaded": str(sum(call.pictures for call in discord.api.calls)),
            f"Of those, within {PICTURE_GAP_SECONDS} s and after no tap": str(hurried_pictures(discord)),
            "Waiting a deal (s)": f"{timeline.waiting() / dealt:.1f}",
        }


def main(deals: int = 5, checkout: Path = THIS_CHECKOUT) -> None:
    """Each match is of so many deals. --checkout measures another copy of the bot."""

    async def both() -> list[dict[str, str]]:
        return await asyncio.gather(*(measure(checkout, people, deals) for people in (4, 1)))

    four, alone = asyncio.run(both())
    print(f"{'':42}{'Four people':>14}{'One person':>14}")
    for name in four:
        print(f"{name:42}{four[name]:>14}{alone[name]:>14}")


if __name__ == "__main__":
    typer.run(main)
