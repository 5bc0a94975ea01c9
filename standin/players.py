"""The driver of simulated players. `Party` connects it to the Discord on sockets, and `SimcordParty` to simcord."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from standin.controls import Control, find

T = TypeVar("T")
Person = TypeVar("Person")
Shown = TypeVar("Shown")  # a message
Result = TypeVar("Result")  # of a command or a tap

_SECOND_TAP = ".1"  # ends the numbers in the id of a move that asks to be confirmed


class Players(ABC, Generic[Person, Shown, Result]):
    """The people at one table, of whom the first is its host. They know only what their messages show."""

    def __init__(self, members: Sequence[Person]) -> None:
        self.members = list(members)
        self.host = members[0]

    async def start_match(self, goal: int | None = None, **options: object) -> None:
        await self.open_lobby(**options)
        if goal:
            await self.set_options(("goal", goal))
        await self.press(self.host, "start")

    async def open_lobby(self, **options: object) -> None:
        await self.command(self.host, "/29 start", **options)
        for guest in self.members[1:]:
            await self.press(guest, "join")

    async def set_options(self, *picks: tuple[str, object]) -> None:
        """Each pick is the action of a menu under Options, and a value of it."""
        await self.press(self.host, "options")
        for action, value in picks:
            await self.press(self.host, action, str(value).lower())
        for guest in self.members[1:]:
            await self.accept_options(guest)

    async def from_menu(self, member: Person, action: str) -> Result:
        await self.press(member, "menu")
        return await self.press(member, action)

    async def show_table(self, member: Person) -> Result:
        """Have the channel's table posted afresh."""
        await self.command(member, "/29 start")
        return await self.press(member, "table")

    async def press(self, member: Person, action: str, value: str | None = None) -> Result:
        """Tap the newest control with this action that the member can see, once there is one."""

        def newest() -> tuple[Shown, Control] | None:
            found = ((each, find(self.controls_on(each), action, value)) for each in reversed(self.seen_by(member)))
            return next(((message, control) for message, control in found if control), None)

        return await self.tap(member, *await self.wait_for(newest))

    async def tap_and_confirm(self, member: Person, message: Shown, control: Control) -> Result:
        """A move that asks for a second tap gets it."""
        result, move = await self.tap(member, message, control), control.value or control.action
        if (answer := self.answer_to(result)) and (again := find(self.controls_on(answer), move)):
            turn = control.custom_id.rpartition(":")[0]
            if again.custom_id == f"{turn}{_SECOND_TAP}:{move}":
                return await self.tap(member, answer, again)
        return result

    @abstractmethod
    async def accept_options(self, guest: Person) -> None:
        """With Join, which the bot takes for that only once there has been time to read them."""

    @abstractmethod
    def seen_by(self, member: Person) -> Sequence[Shown]:
        """Oldest first."""

    @abstractmethod
    def controls_on(self, message: Shown) -> list[Control]: ...

    @abstractmethod
    def answer_to(self, result: Result) -> Shown | None: ...

    @abstractmethod
    async def command(self, member: Person, words: str, /, **options: object) -> Result: ...

    @abstractmethod
    async def tap(self, member: Person, message: Shown, control: Control) -> Result: ...

    @abstractmethod
    async def wait_for(self, look: Callable[[], T | None]) -> T: ...


def modest(offered: Sequence[str]) -> str:
    """Bid the least if nobody has, decline the rest, and play the first card."""
    return next((move for move in ("16", "pass", "pair", "reveal") if move in offered), offered[0])


def casual(offered: dict[str, Control]) -> str:
    """Bid low or pass, and play any card. The same offer gets the same move, so a repeated tap repeats its move."""
    rng = random.Random(min(each.custom_id for each in offered.values()))
    wish = rng.choice(["16", "17", "18", "pass"])
    return wish if wish in offered else "pass" if "pass" in offered else rng.choice(sorted(offered))
