"""What a cog is given, and what it gives back. Both are plain values."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.engine import Move
from bot.features.caller import Caller
from bot.ui.ids import Pick, UnknownButton, move_in
from bot.ui.permissions import ChannelFacts
from bot.ui.screen import Form, Screen


@dataclass(frozen=True, slots=True)
class Request(Caller):
    """One command or tap. Text made while it is handled is in the sender's language."""

    channel: ChannelFacts
    values: tuple[str, ...]  # what was picked in a menu, or typed in a form

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise UnknownButton
        return self.values[0]

    @property
    def may_open_thread(self) -> bool:
        return self.channel.threads_in is not None and self.may("create_public_threads")

    def move(self, pick: Pick) -> Move:
        """The move that a button or the menu of bids stands for."""
        return move_in(self.value) if isinstance(pick, str) else pick


class Aside(NamedTuple):
    """A new private message, which leaves the tapped one as it is."""

    screen: Screen | str


class Public(NamedTuple):
    """A new message for everyone."""

    screen: Screen


class Interim(NamedTuple):
    """A new private message, which the handler's next private answer replaces."""

    screen: Screen | str


class ShowHand(NamedTuple):
    """The sender's private message at a table, which then keeps itself current."""

    table_id: int
    note: str | None = None
    confirming: Move | None = None  # it has had the first of its two taps


class ShowTable(NamedTuple):
    """A table, as a new message. With `hand_follows`, the sender's cards come as soon as there are any."""

    table_id: int
    hand_follows: bool = False


class ShowKept(NamedTuple):
    """A private message that then keeps itself current. Delivery gives `show` the reply to write it with."""

    show: Callable[[Any], Awaitable[None]]


class Done(NamedTuple):
    """Nothing to say, for the table shows the change."""

    table_id: int
    hand_follows: bool = False


# A bare screen is private. It takes the place of the tapped message, if that is private too.
Answer = Screen | Form | Aside | Interim | Public | ShowHand | ShowTable | ShowKept | Done
