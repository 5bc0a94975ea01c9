"""The permissions that the bot needs, and naming those it lacks."""

import discord

from bot.i18n import N_, _

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "create_public_threads": N_("Create Public Threads"),
}


def missing(interaction: discord.Interaction, *, in_thread: bool | None = None) -> frozenset[str]:
    """What the bot lacks to keep a table where this interaction happened, or in a thread there."""
    if in_thread is None:
        in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages", "attach_files")
    granted = interaction.app_permissions
    return frozenset() if granted.administrator else frozenset(name for name in needed if not getattr(granted, name))


def essential(lacking: frozenset[str]) -> frozenset[str]:
    """Without Attach Files the game goes on in text."""
    return lacking - {"attach_files"}


def named(lacking: frozenset[str]) -> str:
    return ", ".join(_(name) for permission, name in _NAMES.items() if permission in lacking)


def warning(lacking: frozenset[str]) -> str | None:
    if not lacking:
        return None
    return "⚠️ " + _("I lack these permissions here: {permissions}. A server admin can grant them.").format(
        permissions=named(lacking)
    )
