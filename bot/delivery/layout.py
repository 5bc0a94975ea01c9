"""A screen as discord.py's components."""

import io
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import ui

from bot.connection.internals import ReadyMadeView
from bot.ui.pictures import Picture
from bot.ui.screen import (
    Button,
    ChannelSelect,
    Download,
    Drawing,
    Face,
    Form,
    MemberSelect,
    Part,
    Picker,
    Row,
    Screen,
    Select,
)

FaceEmoji = Callable[[Face | None], discord.PartialEmoji | None]
_Component = dict[str, Any]

_LONGEST_ALT = 1024
_LONGEST_OPTION = 100
_ROW, _BUTTON, _TEXT, _GALLERY, _FILE = 1, 2, 10, 12, 13  # Discord's component types


class _Upload(discord.File):
    """A file in memory that is freed as soon as it is sent."""

    def close(self) -> None:
        """discord.py's own ties the buffer in a cycle, and so keeps it until a garbage collection."""


def message_fields(screen: Screen, pictures: Mapping[int, Picture], emoji: FaceEmoji, editing: bool) -> dict[str, Any]:
    """The keywords for any of discord.py's send or edit methods. `pictures` are by their part's position."""
    if (screen.pings or screen.pings_role) and not screen.has_picture:
        return _ping_fields(screen, emoji)
    components, files = [], []
    for position, part in enumerate(screen.parts):
        if isinstance(part, Drawing | Download):
            filename, data = pictures[position] if isinstance(part, Drawing) else part
            files.append(_Upload(io.BytesIO(data), filename))
            components.append(_attachment(part, {"url": f"attachment://{filename}"}))
        else:
            components.append(_component(part, emoji))
    # An edit must list the files to keep, and must repeat whom it may mention.
    attached = {"attachments": files} if editing else {"files": files} if files else {}
    return {"view": ReadyMadeView(components), "allowed_mentions": _mentions(screen), **attached}


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=str(form.id))
    for number, (label, description, longest, required) in enumerate(form.fields):
        line: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=str(number), max_length=longest, required=required)
        modal.add_item(ui.Label(text=label, description=description, component=line))
    modal.stop()  # so that discord.py does not keep it: its answer is routed by its id, as a tap is
    return modal


def _ping_fields(screen: Screen, emoji: FaceEmoji) -> dict[str, Any]:
    """A plain message, because a notification shows only a message's content."""
    text = "\n".join(part for part in screen.parts if isinstance(part, str))
    rows = (part for part in screen.parts if not isinstance(part, str))
    return {
        "content": text,
        "view": ReadyMadeView([_component(each, emoji) for each in rows], plain=True),
        "allowed_mentions": _mentions(screen),
    }


def _mentions(screen: Screen) -> discord.AllowedMentions:
    roles = [discord.Object(screen.pings_role)] if screen.pings_role else False
    users = list(map(discord.Object, screen.pings)) or False
    return discord.AllowedMentions(everyone=False, roles=roles, users=users, replied_user=False)


def _attachment(part: Drawing | Download, media: dict[str, str]) -> _Component:
    if isinstance(part, Download):
        return {"type": _FILE, "file": media}
    described = {"description": part.alt[:_LONGEST_ALT]} if part.alt else {}
    return {"type": _GALLERY, "items": [{"media": media, **described}]}


def _component(part: Part, emoji: FaceEmoji) -> _Component:
    if isinstance(part, Row):
        return {"type": _ROW, "components": [_button(button, emoji(button.face)) for button in part.buttons]}
    if isinstance(part, Select | ChannelSelect | MemberSelect | Picker):
        return {"type": _ROW, "components": [_menu(part).to_component_dict()]}
    return {"type": _TEXT, "content": part}


def _button(button: Button, emoji: discord.PartialEmoji | None) -> _Component:
    label, control, style, disabled, _face = button
    component = {"type": _BUTTON, "custom_id": str(control), "style": style.value, "disabled": disabled}
    return component | {"emoji": emoji.to_dict()} if emoji else component | {"label": label}


def _menu(part: Select | ChannelSelect | MemberSelect | Picker) -> ui.Item[Any]:
    if isinstance(part, Select):
        options = [
            discord.SelectOption(
                label=each.label[:_LONGEST_OPTION],
                value=each.value,
                description=each.description and each.description[:_LONGEST_OPTION],
                default=each.chosen,
            )
            for each in part.options
        ]
        return ui.Select(custom_id=str(part.id), placeholder=part.placeholder, options=options)
    if isinstance(part, Picker):
        if part.kind == "user":
            return ui.UserSelect(custom_id=str(part.id), placeholder=part.placeholder)
        chosen = [discord.Object(part.chosen)] if part.chosen else []
        return ui.RoleSelect(custom_id=str(part.id), placeholder=part.placeholder, min_values=0, default_values=chosen)
    # Channels are of every kind, since Discord's schema has no way to name a media channel.
    return (ui.ChannelSelect if isinstance(part, ChannelSelect) else ui.UserSelect)(
        custom_id=str(part.id),
        placeholder=part.placeholder,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(each) for each in part.chosen],
    )
