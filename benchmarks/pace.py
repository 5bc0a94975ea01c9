"""Taps and waiting in whole matches, on the default settings and a simulated clock.

People choose as the normal computer does. They never choose a card early or tap to cut a pause short. With `--checkout`
it measures another version, such as a release.
"""

import argparse
import asyncio
import json
import random
import re
import secrets
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import discord
import simcord
from simcord.components import walk_components
from simcord.results import ResponseMessage

STEP_SECONDS = 4  # well within the shortest clock
_CARD = re.compile("(hold )?[JAKQT789][SHDC]")


class Evening:
    """People who play match after match in one channel."""

    def __init__(self, env: simcord.Env, path: Path, people: int) -> None:
        self.counts: Counter[str] = Counter()
        self._env, self._path = env, path
        server = env.create_guild("Club")
        no_pictures = {server.default_role: discord.PermissionOverwrite(attach_files=False)}
        self._channel = server.create_text_channel("cards", overwrites=no_pictures)
        self._people = [server.add_member(env.create_user(f"player{seat}")) for seat in range(people)]
        self._changed_at: dict[int, float] = {}
        self._tapped_at = 0.0
        for name in ("commit_message", "edit_message"):
            setattr(env.backend, name, self._timed(getattr(env.backend, name)))

    async def play(self, preset: str, deals: int) -> None:
        while self.counts["deals"] < deals:
            await self._people[0].slash(self._channel, "29 start", preset=preset)
            for person, action in [*((guest, "join") for guest in self._people[1:]), (self._people[0], "start")]:
                lobby = self._messages(None)[-1]
                await person.click(lobby, custom_id=self._controls(lobby)[action]["custom_id"])
            self._tapped_at = self._now()
            while self._query("SELECT 1 FROM tables WHERE status = 'open'") and self.counts["deals"] < deals:
                if not await self._move():
                    await self._env.advance_time(STEP_SECONDS)
                self.counts["deals"] = self._query("SELECT count(ended_at) FROM deals")[0][0]

    async def _move(self) -> bool:
        """Make the move that has been on offer for longest, if there is any."""
        hands = [(seat, self._messages(person.id)[-1:]) for seat, person in enumerate(self._people)]
        offers = [(self._changed_at[hand.id], seat, hand) for seat, last in hands for hand in last if self._moves(hand)]
        if not offers:
            return False
        offered_at, seat, hand = min(offers, key=lambda offer: offer[:2])
        moves = self._moves(hand)
        self.counts["waiting"] += max(0, offered_at - self._tapped_at)
        self.counts["taps"] += 1
        self.counts["no choice"] += len(moves) == 1 and "hand" not in self._controls(hand)  # a second tap has Back
        move = next(iter(moves)) if len(moves) == 1 else self._choice(seat)
        control, self._tapped_at = moves[move], self._now()
        if "options" in control:
            await self._people[seat].select(hand, [move], custom_id=control["custom_id"])
        else:
            await self._people[seat].click(hand, custom_id=control["custom_id"])
        return True

    def _choice(self, seat: int) -> str:
        from bot.ai import Level, choose
        from bot.engine import Call, Record, play, view_of

        ((rules, dealer, cards, log),) = self._query(
            "SELECT rules, dealer, hands, tables.moves FROM deals JOIN tables ON id = table_id "
            "ORDER BY table_id DESC, number DESC LIMIT 1"
        )
        hands = [cards.split()[first : first + 8] for first in range(0, 32, 8)]
        moves = log.split(",") if log else []
        deal = Record.from_json({"rules": json.loads(rules), "dealer": dealer, "hands": hands, "moves": moves}).replay()
        while deal.to_move != seat:  # a question that is put to several at once
            deal = play(deal, Call.PASS)
        return str(choose(view_of(deal, seat), Level.NORMAL))

    def _messages(self, reader: int | None) -> list[ResponseMessage]:
        stored = self._env.backend.messages[self._channel.id].values()
        seen = (ResponseMessage(self._env, each) for each in stored if each.visible_to(reader))
        return [each for each in seen if each.ephemeral == (reader is not None)]

    def _controls(self, message: ResponseMessage) -> dict[str, dict]:
        live = (
            each for each in walk_components(message.components) if "custom_id" in each and not each.get("disabled")
        )
        return {each["custom_id"].rpartition(":")[2]: each for each in live}

    def _moves(self, hand: ResponseMessage) -> dict[str, dict]:
        return {
            move: control
            for action, control in self._controls(hand).items()
            if re.match("29:(move|turn):", control["custom_id"])
            if control.get("style") == discord.ButtonStyle.primary.value or not _CARD.fullmatch(action)
            for move in [each["value"] for each in control.get("options", ())] or [action]
        }

    def _timed(self, change):  # noqa: ANN001, ANN202 - one of simcord's methods
        def timed(*args: object, **named: object) -> object:
            message = change(*args, **named)
            self._changed_at[message.id] = self._now()
            return message

        return timed

    def _now(self) -> float:
        return self._env.now().timestamp()

    def _query(self, query: str) -> list[tuple]:
        with closing(sqlite3.connect(self._path)) as db:
            return db.execute(query).fetchall()


class _Stepped(simcord.Env):
    def _schedule_timer(self, *_timer: object, **_named: object) -> None:
        """Timers fire only as the simulated clock is advanced."""


async def measure(preset: str, people: int, deals: int) -> None:
    from bot.app import create_bot
    from bot.settings import Settings

    rng = random.Random(29)
    secrets.token_hex, secrets.choice = lambda size: rng.randbytes(size).hex(), rng.choice
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pace.db")
        env = _Stepped(create_bot(Settings.model_construct(database_path=path, think_ms=2)), settle_timeout=120)
        await env.start()
        evening = Evening(env, path, people)
        await env.advance_time(2)
        await evening.play(preset, deals)
        await env.bot.close()
        await env.shutdown()
    counts = evening.counts
    print(
        f"{preset:13}{people:7}{counts['deals']:7}{counts['taps'] / counts['deals']:13.1f}"
        f"{counts['no choice'] / counts['taps']:11.1%}{counts['waiting'] / counts['deals']:17.1f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, help="the version to measure, if not this one")
    parser.add_argument("--deals", type=int, default=30)
    parser.add_argument("--people", type=int, nargs="+", default=[1, 4])
    parser.add_argument("--presets", nargs="+")
    asked = parser.parse_args()
    if asked.checkout:
        sys.path.insert(0, str(asked.checkout.resolve()))
    from bot.engine import PRESETS

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    print("Preset        People  Deals  Taps a deal  No choice  Waiting a deal, s")
    for people in asked.people:
        for preset in asked.presets or PRESETS:
            asyncio.run(measure(preset, people, asked.deals))


if __name__ == "__main__":
    main()
