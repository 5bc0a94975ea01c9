"""The people at one table on the Discord over sockets, and the moves that the bot has answered as made."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from standin.controls import Control, moves_among
from standin.interactions import Interaction
from standin.members import Member
from standin.messages import SimulatedMessage
from standin.places import SimulatedChannel, SimulatedServer
from standin.players import Players, T, casual
from standin.world import World

_POSITION = re.compile(r"29:(?:turn|move):(\d+)\.(\d+)\.\d+\.\d:.*")


class Played(NamedTuple):
    """A move that the bot has answered as made, and how many like it the party had made in that deal."""

    table: int
    deal: int
    earlier: int
    move: str

    def is_in(self, logs: dict[tuple[int, int], list[str]]) -> bool:
        return logs.get((self.table, self.deal), []).count(self.move) > self.earlier


def moves_on(message: SimulatedMessage) -> dict[str, Control]:
    """The moves that can be made from it now, by button or by select."""
    return moves_among(message.controls) if message.reader else {}


class Party(Players[Member, SimulatedMessage, Interaction]):
    """They bid low and play any legal card. A wait of over `patience` seconds raises `TimeoutError`."""

    def __init__(self, channel: SimulatedChannel, members: list[Member], patience: float = 30) -> None:
        super().__init__(members)
        self.channel = channel
        self.played: list[Played] = []
        self._made: Counter[Played] = Counter()
        self._patience = patience
        self._done_with: dict[int, int] = {}  # messages, until their next edit

    @classmethod
    def gather(
        cls, world: World, place: SimulatedServer | SimulatedChannel, people: int, patience: float = 30
    ) -> "Party":
        """New members, in this channel or in a new one of this server. The host is an admin."""
        channel = place if isinstance(place, SimulatedChannel) else world.add_channel(place)
        return cls(channel, [Member(world, channel.server, admin=seat == 0) for seat in range(people)], patience)

    async def open_lobby(self, **options: object) -> None:
        self._ignore_until_edited(self.channel.seen_by(None))
        await super().open_lobby(**options)

    async def open_hands(self) -> None:
        """As people do when their hands have stopped changing."""
        self._ignore_until_edited([each for each in self.channel.messages.values() if each.reader])
        for member in self.members:
            try:
                await member.command(self.channel, "/29 hand")
            except LookupError:  # a friend who has only the buttons
                await self.press(member, "hand")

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
        move = casual(moves_on(hand))
        control = moves_on(hand)[move]
        edits, owner = hand.edits, next(each for each in self.members if each.id == hand.reader)
        tap = await self.tap_and_confirm(owner, hand, control)
        if tap.response_type is not None:
            self._done_with[hand.id] = edits
        if played := _played(control, move, tap.response):
            self.played.append(played._replace(earlier=self._made[played]))
            self._made[played] += 1
        return True

    async def next_turn(self) -> SimulatedMessage:
        """A hand that offers a move, or else the match's result."""

        def find() -> SimulatedMessage | None:
            for each in reversed(self.channel.messages.values()):
                if self._done_with.get(each.id) != each.edits and (moves_on(each) or each.control("rematch")):
                    return each
            return None

        return await self.wait_for(find)

    async def accept_options(self, guest: Member) -> None:
        """Until Join is refused in private, as it is for one who has a seat and has accepted."""
        while not ((answer := (await self.press(guest, "join")).response) and answer.reader):  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    def seen_by(self, member: Member) -> list[SimulatedMessage]:
        return self.channel.seen_by(member.id)

    def controls_on(self, message: SimulatedMessage) -> list[Control]:
        return message.controls

    def answer_to(self, result: Interaction) -> SimulatedMessage | None:
        return result.response

    async def command(self, member: Member, words: str, /, **options: object) -> Interaction:
        return await member.command(self.channel, words, **options)

    async def tap(self, member: Member, message: SimulatedMessage, control: Control) -> Interaction:
        return await member.tap(message, control)

    async def wait_for(self, look: Callable[[], T | None]) -> T:
        try:
            async with asyncio.timeout(self._patience):
                while not (found := look()):
                    self.channel.changed.clear()
                    await self.channel.changed.wait()
        except TimeoutError as error:
            error.add_note("\n".join(map(repr, self.channel.messages.values())))
            raise
        return found

    def _ignore_until_edited(self, messages: list[SimulatedMessage]) -> None:
        self._done_with |= {each.id: each.edits for each in messages}


def _played(control: Control, move: str, answer: SimulatedMessage | None) -> Played | None:
    """Not if the answer is a deferral, a warning, or the same turn again."""
    position = _POSITION.fullmatch(control.custom_id)
    if position is None or answer is None or "⚠️" in answer.text:
        return None
    turn = control.custom_id.rpartition(":")[0]
    if any(each.custom_id.startswith(turn) for each in moves_on(answer).values()):
        return None
    return Played(int(position[1]), int(position[2]), 0, move)
