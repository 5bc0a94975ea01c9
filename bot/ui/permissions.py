"""The permissions that the bot needs, and naming those it lacks."""

from typing import NamedTuple

import discord

from bot.connection import internals
from bot.i18n import N_, _

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
    create_private_threads=True,
    manage_roles=True,
    create_events=True,
)

_POWERS = discord.Permissions.elevated() | discord.Permissions(manage_events=True, manage_nicknames=True)
_NAMES = {
    "view_channel": N_("View Channel"),
    "connect": N_("Connect"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "create_public_threads": N_("Create Public Threads"),
    "create_private_threads": N_("Create Private Threads"),
}


class ChannelFacts(NamedTuple):
    """What an interaction tells of its channel."""

    kind: discord.ChannelType | None
    parent_id: int | None  # of a thread
    category_id: int | None
    threads_in: int | None  # the channel in which a thread for another table could be opened
    granted: discord.Permissions  # to the bot
    tokens_only: bool = False  # the bot is here by a person's install, so its own token cannot reach the channel
    private_only: bool = False  # and Discord shows its answers to this sender alone

    def lacking(self, *needed: str) -> frozenset[str]:
        return frozenset(name for name in needed if not (self.granted.administrator or getattr(self.granted, name)))

    @property
    def lacking_for_a_table(self) -> frozenset[str]:
        if self.tokens_only or self.kind is discord.ChannelType.private:
            return self.lacking("attach_files")
        # Without Connect a voice channel's chat is closed too, though Discord still lists the rest as granted.
        voice = ["connect"] if self.kind in (discord.ChannelType.voice, discord.ChannelType.stage_voice) else []
        send = "send_messages_in_threads" if self.parent_id else "send_messages"
        return self.lacking("view_channel", send, "attach_files", *voice)


def channel_of(interaction: discord.Interaction, has_bot: bool) -> ChannelFacts:
    """`has_bot` is whether the bot is a member of the interaction's server."""
    channel, sender = interaction.channel, interaction.permissions
    tokens_only = internals.by_user_install_alone(interaction) and not (has_bot or interaction.context.dm_channel)
    parent_id, parent = (channel.parent_id, channel.parent) if isinstance(channel, discord.Thread) else (None, channel)
    threads_in = parent.id if isinstance(parent, discord.TextChannel) and not tokens_only else None
    category_id = parent.category_id if isinstance(parent, discord.abc.GuildChannel) else None
    may_speak = sender.use_external_apps and (sender.send_messages_in_threads if parent_id else sender.send_messages)
    private_only = tokens_only and interaction.guild_id is not None and not (may_speak or sender.administrator)
    kind = channel.type if channel else None
    return ChannelFacts(
        kind, parent_id, category_id, threads_in, interaction.app_permissions, tokens_only, private_only
    )


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE)


def install_link(client: discord.Client) -> str:
    """For adding the application to one's own account."""
    return discord.utils.oauth_url(client.application_id or 0, scopes=["applications.commands"]) + "&integration_type=1"


def essential(lacking: frozenset[str]) -> frozenset[str]:
    """Without Attach Files the game goes on in text."""
    return lacking - {"attach_files"}


def for_an_event(duplicate: bool) -> tuple[str, ...]:
    threads = "create_private_threads" if duplicate else "create_public_threads"
    return "view_channel", "send_messages", "send_messages_in_threads", threads, "attach_files"


def why_not_grant(guild: discord.Guild, role_id: int) -> str | None:
    """Why the bot cannot give the champion's role, untranslated. Nobody wins a moderator's powers at cards."""
    role = guild.get_role(role_id)
    if role is None or role.managed or role.is_default() or role.permissions.value & _POWERS.value:
        return N_("The champion's role must be an ordinary role, with no moderator's permissions.")
    if not guild.me.guild_permissions.manage_roles or role >= guild.me.top_role:
        return N_("To move the champion's role, I need the Manage Roles permission and a role above it.")
    return None


def named(lacking: frozenset[str]) -> str:
    return ", ".join(_(name) for permission, name in _NAMES.items() if permission in lacking)


def warning(lacking: frozenset[str]) -> str | None:
    if not lacking:
        return None
    return "⚠️ " + _("I lack these permissions here: {permissions}. A server admin can grant them.").format(
        permissions=named(lacking)
    )
