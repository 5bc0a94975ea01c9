"""The people at one table of Twenty-Nine. They know only what their messages show."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from standin.interactions import Interaction
from standin.members import Member
from standin.messages import Control, Message
from standin.places import Channel, Server
from standin.world import World

T = TypeVar("T")

CARD = re.compile(r"[JAKQT789][SHDC]|10[SHDC]")
_PRIMARY = 1  # the style of a card that can be played now
_MOVE = re.compile(r"1[4-9]|2\d|trump \w+|pass|reveal|pair|(re)?double|set|single")
_POSITION = re.compile(r"29:(?:turn|move):(\d+)\.(\d+)\.\d+\.\d:.*")


class Played(NamedTuple):
    """A move that the bot has answered as made, and how many like it the party had made in that deal."""

    table: int
    deal: int
    earlier: int
    move: str

    def is_in(self, logs: dict[tuple[int, int], list[str]]) -> bool:
        return logs.get((self.table, self.deal), []).count(self.move) > self.earlier


def moves_on(message: Message) -> dict[str, Control]:
    """The moves that can be made from it now, by button or by select."""
    controls = message.controls if message.reader else ()
    offered = {each.value if each.action == "bids" and each.value else each.action: each for each in controls}
    return {
        move: control
        for move, control in offered.items()
        if _MOVE.fullmatch(move) or (CARD.fullmatch(move) and control.style == _PRIMARY)
    }


class Party:
    """They bid low and play any legal card. A wait of over `patience` seconds raises `TimeoutError`."""

    def __init__(self, channel: Channel, members: list[Member], patience: float = 30) -> None:
        self.channel = channel
        self.members = members
        self.host = members[0]
        self.played: list[Played] = []
        self._made: Counter[Played] = Counter()
        self._patience = patience
        self._done_with: dict[int, int] = {}  # messages, until their next edit

    @classmethod
    def gather(cls, world: World, place: Server | Channel, people: int, patience: float = 30) -> "Party":
        """New members, in this channel or in a new one of this server. The host is an admin."""
        channel = place if isinstance(place, Channel) else world.add_channel(place)
        return cls(channel, [Member(world, channel.server, admin=seat == 0) for seat in range(people)], patience)

    async def start_match(self, goal: int | None = None) -> None:
        await self.open_lobby()
        if goal:
            await self.press(self.host, "options")
            await self.press(self.host, "goal", str(goal))
        await self.press(self.host, "start")

    async def open_lobby(self, **options: object) -> None:
        self._look_away(self.channel.seen_by(None))
        await self.host.command(self.channel, "/29 start", **options)
        for guest in self.members[1:]:
            await self.press(guest, "join")

    async def open_hands(self) -> None:
        """As people do when their hands have stopped changing."""
        self._look_away([each for each in self.channel.messages.values() if each.reader])
        for member in self.members:
            try:
                await member.command(self.channel, "/29 hand")
            except LookupError:  # a friend who has only the buttons
                await self.press(member, "hand")

    async def press(self, member: Member, action: str, value: str | None = None) -> Interaction:
        """Tap the newest control with this action that the member can see, once there is one."""

        def find() -> tuple[Message, Control] | None:
            newest_first = reversed(self.channel.seen_by(member.id))
            return next(((each, found) for each in newest_first if (found := each.control(action, value))), None)

        return await member.tap(*await self.wait_for(find))

    async def play(self, moves: int | None = None) -> None:
        """Until so many more moves have been answered, or the match is over."""
        enough = None if moves is None else len(self.played) + moves
        while len(self.played) != enough and await self.move():
            pass

    async def move(self) -> bool:
        """Tap a move once one is offered. Gives False instead if the match is over."""
        hand = await self.next_turn()
        if hand.control("rematch"):
            return False
        move, control = choose(moves_on(hand))
        edits, owner = hand.edits, next(each for each in self.members if each.id == hand.reader)
        tap = await owner.tap(hand, control)
        if tap.response_type is not None:
            self._done_with[hand.id] = edits
        if played := _played(control, move, tap.response):
            self.played.append(played._replace(earlier=self._made[played]))
            self._made[played] += 1
        return True

    async def next_turn(self) -> Message:
        """A hand that offers a move, or else the match's result."""

        def find() -> Message | None:
            for each in reversed(self.channel.messages.values()):
                if self._done_with.get(each.id) != each.edits and (moves_on(each) or each.control("rematch")):
                    return each
            return None

        return await self.wait_for(find)

    async def wait_for(self, find: Callable[[], T | None]) -> T:
        try:
            async with asyncio.timeout(self._patience):
                while not (found := find()):
                    self.channel.changed.clear()
                    await self.channel.changed.wait()
        except TimeoutError as error:
            error.add_note("\n".join(map(repr, self.channel.messages.values())))
            raise
        return found

    def _look_away(self, messages: list[Message]) -> None:
        self._done_with |= {each.id: each.edits for each in messages}


def choose(offered: dict[str, Control]) -> tuple[str, Control]:
    """The same offer always gets the same move, so a tap that is repeated after a crash repeats its move."""
    rng = random.Random(min(each.custom_id for each in offered.values()))
    wish = rng.choice(["16", "17", "18", "pass"])
    move = wish if wish in offered else "pass" if "pass" in offered else rng.choice(sorted(offered))
    return move, offered[move]


def _played(control: Control, move: str, answer: Message | None) -> Played | None:
    """Not if the answer is a deferral, a warning, or the same turn again, as when it asks for a second tap."""
    position = _POSITION.fullmatch(control.custom_id)
    if position is None or answer is None or "⚠️" in answer.text:
        return None
    turn = control.custom_id.rpartition(":")[0]
    if any(each.custom_id.startswith(turn) for each in moves_on(answer).values()):
        return None
    return Played(int(position[1]), int(position[2]), 0, move)
