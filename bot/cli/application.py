"""Setting up the application at Discord, in place of the Developer Portal's forms."""

from collections.abc import Awaitable
from typing import NamedTuple

import discord

from bot.cli.login import PORTAL, logged_in
from bot.ui.permissions import INVITE, invite_link
from bot.ui.pictures.logo import draw_logo

DESCRIPTION = "Twenty-Nine, the South Asian partnership card game. Type /29 start: computers fill the empty seats."


class Outcome(NamedTuple):
    """What `configure` found. The report has a line for each thing that it did, or that the host must do."""

    name: str
    invite_link: str
    in_a_server: bool
    report: list[str]


async def configure(token: str, proxy: str | None) -> Outcome:
    """Keeps a picture, a description and any permission that the host has added. Raises `CannotConnect`."""
    async with logged_in(token, proxy) as client:
        application, user = client.application, client.user
        assert application and user  # noqa: PT018 - both are set by the login
        report = [await _change("Installation: servers can add the bot, and people the app", _installs(application))]
        if not application.description:
            report.append(
                await _change("General Information: a description", application.edit(description=DESCRIPTION))
            )
        if not application.icon:
            report.append(await _change("General Information: an icon", application.edit(icon=draw_logo())))
        if not (user.avatar or application.icon):
            report.append(await _change("Bot: a picture", user.edit(username=user.name, avatar=draw_logo())))
    if application.interactions_endpoint_url:  # some other program's, so not for us to clear
        report.append(f"To do    General Information: clear Interactions Endpoint URL at {PORTAL}, or /29 will fail")
    if application.bot_require_code_grant:
        report.append(f"To do    Bot: turn off Requires OAuth2 Code Grant at {PORTAL}, or the invite link will fail")
    return Outcome(user.name, invite_link(client), bool(application.approximate_guild_count), report)


async def _installs(application: discord.AppInfo) -> None:
    config = application.guild_integration_config
    asked = config.oauth2_install_params.permissions if config and config.oauth2_install_params else INVITE
    await application.edit(
        guild_install_scopes=["applications.commands", "bot"],
        guild_install_permissions=INVITE | asked,
        user_install_scopes=["applications.commands"],
    )


async def _change(what: str, request: Awaitable[object]) -> str:
    """The report's line. The bot works without any of these, so one that is refused does not stop the rest."""
    try:
        await request
    except discord.HTTPException as refusal:
        if not refusal.code:  # not Discord's verdict on the change, but trouble on the way
            raise
        return f"Refused  {what}. Set it at {PORTAL}. Discord said: {' '.join(refusal.text.split())}"
    return f"Set      {what}"
