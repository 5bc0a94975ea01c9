"""Keeping the application's commands at Discord the same as ours."""

import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.connection import internals
from bot.connection.web_api import WebApi

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # the command that opens an application's Activity; an overwrite that leaves it out is refused
_FIELDS = frozenset({
    "type", "name", "description", "name_localizations", "description_localizations", "options", "required", "choices",
    "value", "min_value", "max_value", "min_length", "max_length", "autocomplete", "channel_types", "contexts",
    "integration_types", "default_member_permissions", "handler",
})  # fmt: skip


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """Whether User Install is ticked on the portal's Installation page."""
    return application is not None and application.user_integration_config is not None


async def sync(tree: app_commands.CommandTree[Any], web: WebApi) -> None:
    """Send the commands if Discord's differ, whoever changed them."""
    assert tree.translator is not None
    ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    if not allows_user_installs(await web.request(tree.client.application_info)):
        ours = list(map(_for_server_installs, ours))
    theirs = await web.request(partial(internals.fetch_commands, tree.client))
    entry_points = [{"id": each["id"], **_definition(each)} for each in theirs if each.get("type") == _ENTRY_POINT]
    if [_definition(each) for each in theirs if each.get("type") != _ENTRY_POINT] != list(map(_definition, ours)):
        await web.request(partial(internals.overwrite_commands, tree.client, ours + entry_points))
        log.info("The commands were sent to Discord.")


def _for_server_installs(command: dict[str, Any]) -> dict[str, Any]:
    """Discord refuses a command that names an install which the application does not allow."""
    contexts = [each for each in command["contexts"] if each != app_commands.AppCommandContext.PRIVATE_CHANNEL]
    return command | {"integration_types": [app_commands.AppInstallationType.GUILD], "contexts": contexts}


def _definition(command: dict[str, Any]) -> dict[str, Any]:
    """A command, an option or a choice, without what Discord adds to it or leaves out as empty."""
    if needed := command.get("default_member_permissions"):  # discord.py writes a number, and Discord a string
        command = command | {"default_member_permissions": str(needed)}
    return {
        field: list(map(_definition, value)) if field in ("options", "choices") else value
        for field, value in command.items()
        if field in _FIELDS and value
    }
