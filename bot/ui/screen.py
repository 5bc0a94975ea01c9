"""A message as a plain value, so that it can be compared with what Discord already shows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from discord import ButtonStyle

from bot.engine import Card
from bot.ui.ids import ControlId
from bot.ui.pictures import Picture


class Face(NamedTuple):
    """A card's picture on a button. It is left out while its emoji is not to be had."""

    card: Card
    four_colour: bool


class Button(NamedTuple):
    """A button. Its face, when that is to be had, is shown in place of its label."""

    label: str
    id: ControlId
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    face: Face | None = None


class Option(NamedTuple):
    """One choice in a `Select`."""

    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Select(NamedTuple):
    """A menu of which one option is picked."""

    id: ControlId
    placeholder: str
    options: tuple[Option, ...]


class ChannelSelect(NamedTuple):
    """A menu of the server's channels, of which any number are picked."""

    id: ControlId
    placeholder: str
    chosen: tuple[int, ...]


class MemberSelect(NamedTuple):
    """A menu of the server's members, of whom any number are picked."""

    id: ControlId
    placeholder: str
    chosen: tuple[int, ...]


class Picker(NamedTuple):
    """A menu of the server's members or roles. One member is picked, and one role or none."""

    id: ControlId
    placeholder: str
    kind: Literal["user", "role"]
    chosen: int | None = None


class Row(NamedTuple):
    """Up to five buttons side by side."""

    buttons: tuple[Button, ...]


class Drawing(NamedTuple):
    """A picture that is drawn, off the event loop, only if its screen is really sent."""

    draw: Callable[..., Picture]
    args: tuple[Any, ...]
    alt: str
    keywords: tuple[tuple[str, Any], ...] = ()
    text: str = ""  # what stands in its place when it cannot be sent


class Download(NamedTuple):
    """A file for the reader to save."""

    filename: str
    data: bytes


Part = str | Row | Select | ChannelSelect | MemberSelect | Picker | Drawing | Download


class Screen(NamedTuple):
    """A message's parts from top to bottom. It notifies nobody but the users and the role that it pings."""

    parts: tuple[Part, ...]
    pings: tuple[int, ...] = ()
    pings_role: int | None = None

    @property
    def has_picture(self) -> bool:
        return any(isinstance(part, Drawing) for part in self.parts)

    def without_pictures(self) -> "Screen":
        parts = (part.text if isinstance(part, Drawing) else part for part in self.parts)
        return self._replace(parts=tuple(filter(None, parts)))


class Field(NamedTuple):
    """A line to type in."""

    label: str
    description: str
    longest: int
    required: bool = False


class Form(NamedTuple):
    """A dialog. What is typed comes back as the values of a tap with its id."""

    id: ControlId
    title: str
    fields: tuple[Field, ...]


def screen(*parts: Part | None) -> Screen:
    """A screen of those parts that are there."""
    return Screen(tuple(part for part in parts if part))


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(*texts: str | None) -> str:
    return "\n".join(f"-# {text}" for text in texts if text)


def dotted(texts: Iterable[str | None]) -> str:
    return " · ".join(filter(None, texts))


def row(*buttons: Button | None) -> Row | None:
    present = tuple(button for button in buttons if button)
    return Row(present) if present else None


def rows(buttons: Sequence[Button], width: int) -> list[Row]:
    return [Row(tuple(buttons[first : first + width])) for first in range(0, len(buttons), width)]
