"""Servers, their channels and threads, DMs and group DMs, and who may do what there."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from discord import ChannelType, Permissions

from standin import payloads
from standin.messages import SimulatedMessage
from standin.payloads import BOT_ID, LONG_AGO, Json

EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    connect=True,
    use_application_commands=True,
    use_external_apps=True,
)
IN_A_DM = Permissions(attach_files=True, embed_links=True, mention_everyone=True)  # an application's
_ROLES = 20


@dataclass(eq=False)
class SimulatedServer:
    """One of middling size. Without a bot user it can still have the application's commands. DMs hang from id 0."""

    id: int
    has_bot: bool = True
    has_commands: bool = True
    available: bool = True
    uploads_limited: bool = False  # Discord refuses every message that comes with a file
    community_locale: str | None = None  # only a Community server can choose one
    channels: list["SimulatedChannel"] = field(default_factory=list, repr=False)
    users: dict[int, Json] = field(default_factory=dict, repr=False)

    @property
    def locale(self) -> str:
        return self.community_locale or "en-US"

    @property
    def features(self) -> list[str]:
        return ["COMMUNITY"] if self.community_locale else []

    def payload(self) -> Json:
        role = {"name": "a role", "position": 0, "colors": {"primary_color": 0}, "permissions": str(EVERYONE.value)}
        return {
            "id": str(self.id), "name": "Club", "owner_id": "1", "member_count": 500, "preferred_locale": self.locale,
            "features": self.features, "joined_at": LONG_AGO, "members": [payloads.member(payloads.BOT)],
            "roles": [role | {"id": str(self.id + number)} for number in range(_ROLES)],  # the first is @everyone
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [each.payload() for each in self.channels if each.parent and each.open_to_bot],
        }  # fmt: skip


@dataclass(eq=False)
class SimulatedChannel:
    """A channel, a thread (which has a parent) or a DM. `changed` is set whenever one of its messages does."""

    id: int
    server: SimulatedServer
    kind: ChannelType = ChannelType.text
    parent: "SimulatedChannel | None" = None
    denied: dict[int, Permissions] = field(default_factory=dict)  # overwrites, by user
    members: set[int] = field(default_factory=set)  # of a thread or a DM
    archived: bool = False
    locked: bool = False
    messages: dict[int, SimulatedMessage] = field(default_factory=dict, repr=False)
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    watchers: list[Callable[[SimulatedMessage], None]] = field(
        default_factory=list, repr=False
    )  # of posts, edits and deletions

    def permissions(self, user_id: int) -> Permissions:
        """As an interaction reports them: with overwrites, and without implicit denials."""
        return EVERYONE & ~(self.parent or self).denied.get(user_id, Permissions.none())

    @property
    def is_dm(self) -> bool:
        return self.kind in (ChannelType.private, ChannelType.group)

    @property
    def context(self) -> int:
        """An interaction's: a server, the DM with the bot, or any other DM."""
        return 0 if not self.is_dm else 1 if BOT_ID in self.members else 2

    def may_speak(self, user_id: int) -> bool:
        """Whether an application that only a person has installed may answer this user in public."""
        granted = self.permissions(user_id)
        return granted.use_external_apps and (
            granted.send_messages_in_threads if self.parent else granted.send_messages
        )

    @property
    def open_to_bot(self) -> bool:
        """Whether the bot's own token reaches it, after the denials that `permissions` does not show."""
        if self.is_dm:
            return BOT_ID in self.members
        granted = self.permissions(BOT_ID)
        if self.kind is ChannelType.private_thread and BOT_ID not in self.members:
            return False
        return self.server.has_bot and granted.view_channel

    @property
    def chat_open_to_bot(self) -> bool:
        is_voice = self.kind in (ChannelType.voice, ChannelType.stage_voice)
        return self.open_to_bot and (self.permissions(BOT_ID).connect or not is_voice)

    def seen_by(self, user_id: int | None) -> list[SimulatedMessage]:
        """Oldest first. With no user, the public ones."""
        return [each for each in self.messages.values() if each.reader in (None, user_id)]

    def payload(self) -> Json:
        if self.is_dm:
            recipients = [payloads.user(each, "Friend") for each in self.members - {BOT_ID}]
            return {"id": str(self.id), "type": self.kind.value, "recipients": recipients}
        common = {"id": str(self.id), "guild_id": str(self.server.id), "type": self.kind.value, "name": "cards"}
        if self.parent is None:
            overwrites = [
                {"id": str(user_id), "type": 1, "allow": "0", "deny": str(denied.value)}
                for user_id, denied in self.denied.items()
            ]
            return common | {"position": 0, "permission_overwrites": overwrites, "bitrate": 64_000, "user_limit": 0}
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 1440}
        joined = {"id": str(self.id), "user_id": str(BOT_ID), "join_timestamp": LONG_AGO, "flags": 0}
        return common | ({"member": joined} if BOT_ID in self.members else {}) | {
            "parent_id": str(self.parent.id), "owner_id": "1", "message_count": 0, "member_count": len(self.members),
            "thread_metadata": state | {"archive_timestamp": LONG_AGO},
        }  # fmt: skip
