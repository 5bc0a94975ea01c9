"""A screen as discord.py's components."""

import io
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import ui

from bot.ui.pictures import Picture
from bot.ui.screen import Button, ChannelSelect, Download, Drawing, Face, Part, Row, Screen, Select

FaceEmoji = Callable[[Face | None], discord.PartialEmoji | None]

_LONGEST_ALT = 1024
_CHANNEL_TYPES = [discord.ChannelType.text, discord.ChannelType.voice, discord.ChannelType.forum]


def message_fields(screen: Screen, pictures: Mapping[int, Picture], emoji: FaceEmoji, editing: bool) -> dict[str, Any]:
    """The keywords for any of discord.py's send or edit methods. `pictures` are by their part's position."""
    if screen.pings:
        return _ping_fields(screen, screen.pings)
    view = ui.LayoutView(timeout=None)
    files: list[discord.File] = []
    for position, part in enumerate(screen.parts):
        if isinstance(part, Drawing | Download):
            filename, data = pictures[position] if isinstance(part, Drawing) else part
            files.append(discord.File(io.BytesIO(data), filename))
            view.add_item(_attachment(part, f"attachment://{filename}"))
        else:
            view.add_item(_item(part, emoji))
    view.stop()  # taps are routed by their ids, so discord.py need not keep the view
    # An edit must list the files to keep, and must repeat whom it may mention.
    attached = {"attachments": files} if editing else {"files": files} if files else {}
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none(), **attached}


def _ping_fields(screen: Screen, user_id: int) -> dict[str, Any]:
    """A plain message, because a notification shows only a message's content."""
    text, buttons = screen.parts
    assert isinstance(buttons, Row)
    view = ui.View(timeout=None)
    for button in buttons.buttons:
        view.add_item(_button(button, None))
    view.stop()
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)])
    return {"content": text, "view": view, "allowed_mentions": mentions}


def _attachment(part: Drawing | Download, url: str) -> ui.Item[Any]:
    if isinstance(part, Download):
        return ui.File(url)
    return ui.MediaGallery(discord.MediaGalleryItem(url, description=part.alt[:_LONGEST_ALT]))


def _item(part: Part, emoji: FaceEmoji) -> ui.Item[Any]:
    if isinstance(part, Row):
        return ui.ActionRow(*(_button(button, emoji(button.face)) for button in part.buttons))
    if isinstance(part, Select):
        options = [
            discord.SelectOption(label=each.label, value=each.value, description=each.description, default=each.chosen)
            for each in part.options
        ]
        return ui.ActionRow(ui.Select(custom_id=part.id, placeholder=part.placeholder, options=options))
    if isinstance(part, ChannelSelect):
        menu: ui.ChannelSelect[Any] = ui.ChannelSelect(
            custom_id=part.id,
            placeholder=part.placeholder,
            channel_types=_CHANNEL_TYPES,
            min_values=0,
            max_values=25,
            default_values=[discord.Object(channel) for channel in part.chosen],
        )
        return ui.ActionRow(menu)
    return ui.TextDisplay(str(part))


def _button(button: Button, emoji: discord.PartialEmoji | None) -> ui.Button[Any]:
    return ui.Button(label=button.label, custom_id=button.id, style=button.style, disabled=button.disabled, emoji=emoji)
