"""All that Discord holds, and the events that each change to it sends."""

import itertools
from collections.abc import Callable
from copy import copy

from discord import ChannelType, Permissions

from standin.clock import SimulatedClock
from standin.errors import Code, Refused
from standin.interactions import USER_INSTALL, Interaction
from standin.messages import EPHEMERAL, Draft, SimulatedMessage
from standin.payloads import BOT_ID, Json
from standin.places import SimulatedChannel, SimulatedServer

_FIRST_SERVER = 1 << 60


class World:
    """The gateway listens through `publish`."""

    def __init__(self) -> None:
        self.clock = SimulatedClock()
        self.servers: dict[int, SimulatedServer] = {}
        self.outside = SimulatedServer(0, has_bot=False, has_commands=False)  # where DMs are; its events go to shard 0
        self.installers: set[int] = set()  # the people who have added the application to their accounts
        self.closed_dms: set[int] = set()  # those who take no DM from the bot
        self.channels: dict[int, SimulatedChannel] = {}
        self.interactions: dict[str, Interaction] = {}
        self.refused_taps: list[str] = []  # the id of each control that was tapped after it had gone
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.publish: Callable[[str, SimulatedServer, Json], None] = lambda _event, _server, _data: None
        self._losing: set[int] = set()
        self._server_ids = itertools.count(_FIRST_SERVER, 1 << 22)  # each on the next shard

    def add_server(self, *, has_bot: bool = True, has_commands: bool = True) -> SimulatedServer:
        server = SimulatedServer(next(self._server_ids), has_bot, has_commands)
        self.servers[server.id] = server
        self._announce("GUILD_CREATE", server, server.payload())
        return server

    def set_available(self, server: SimulatedServer, available: bool) -> None:
        server.available = available
        if available:
            self._announce("GUILD_CREATE", server, server.payload() | {"unavailable": False})
        else:
            self.publish("GUILD_DELETE", server, {"id": str(server.id), "unavailable": True})

    def remove_bot(self, server: SimulatedServer) -> None:
        self._announce("GUILD_DELETE", server, {"id": str(server.id)})
        server.has_bot = server.has_commands = False

    def add_channel(
        self, server: SimulatedServer, kind: ChannelType = ChannelType.text, **bot_lacks: bool
    ) -> SimulatedChannel:
        """Each keyword is a permission that an overwrite denies the bot."""
        denied = {BOT_ID: Permissions(**bot_lacks)} if bot_lacks else {}
        channel = self._keep(SimulatedChannel(self.clock.snowflake(), server, kind, denied=denied))
        self._announce("CHANNEL_CREATE", server, channel.payload())
        return channel

    def add_thread(self, parent: SimulatedChannel, members: set[int], *, private: bool = False) -> SimulatedChannel:
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        thread = self._keep(SimulatedChannel(self.clock.snowflake(), parent.server, kind, parent, members=members))
        self._tell("THREAD_CREATE", thread, thread.payload() | {"newly_created": True})
        return thread

    def dm_between(self, *user_ids: int) -> SimulatedChannel:
        """Their DM, or for more than two their group DM. It is made if there is none."""
        members, kind = set(user_ids), ChannelType.group if len(user_ids) > 2 else ChannelType.private
        found = next((each for each in self.outside.channels if each.members == members), None)
        return found or self._keep(SimulatedChannel(self.clock.snowflake(), self.outside, kind, members=members))

    def set_archived(self, thread: SimulatedChannel, archived: bool, *, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._tell("THREAD_UPDATE", thread, thread.payload())

    def delete_channel(self, channel: SimulatedChannel) -> None:
        self._tell("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel, channel.payload())
        channel.server.channels.remove(self.channels.pop(channel.id))

    def post(self, channel: SimulatedChannel, draft: Draft, through: Interaction | None = None) -> SimulatedMessage:
        if channel.locked:
            raise Refused(Code.THREAD_IS_LOCKED)
        _check_uploads(channel, draft)
        private = (draft.fields.get("flags") or 0) & EPHEMERAL
        message = SimulatedMessage(self.clock.snowflake(), channel.id)
        if through:
            message.token, message.installer = through.token, through.owners.get(USER_INSTALL)
            message.reader = through.user_id if private or through.forced_private else None
        message.write(draft)
        message.notify(draft.fields.get("allowed_mentions"))
        if channel.archived:
            self.set_archived(channel, False)
        channel.messages[message.id] = message
        self._changed("MESSAGE_CREATE", channel, message, message.payload)
        return message

    def lose_next_edit(self, message: SimulatedMessage) -> None:
        """The bot is told that it was made, and the message stays as it was."""
        self._losing.add(message.id)

    def edit(self, channel: SimulatedChannel, message: SimulatedMessage, draft: Draft) -> SimulatedMessage:
        if message.id not in channel.messages:
            raise Refused(Code.UNKNOWN_MESSAGE)
        if channel.archived:
            raise Refused(Code.THREAD_IS_ARCHIVED)
        _check_uploads(channel, draft)
        if message.id in self._losing:
            self._losing.remove(message.id)
            (unseen := copy(message)).write(draft)
            return unseen
        message.write(draft)
        message.edits += 1
        self._changed("MESSAGE_UPDATE", channel, message, message.payload)
        return message

    def delete(self, channel: SimulatedChannel, message: SimulatedMessage) -> None:
        del channel.messages[message.id]
        self._changed(
            "MESSAGE_DELETE", channel, message, lambda: {"id": str(message.id), "channel_id": str(channel.id)}
        )

    def _keep(self, channel: SimulatedChannel) -> SimulatedChannel:
        self.channels[channel.id] = channel
        channel.server.channels.append(channel)
        return channel

    def _changed(
        self, event: str, channel: SimulatedChannel, message: SimulatedMessage, data: Callable[[], Json]
    ) -> None:
        """A bot is told of each change to a public message, even its own."""
        channel.changed.set()
        for watcher in channel.watchers:
            watcher(message)
        if message.reader is None:
            self._tell(event, channel, data() | {"guild_id": str(channel.server.id)})

    def _tell(self, event: str, channel: SimulatedChannel, data: Json) -> None:
        if channel.open_to_bot:
            self._announce(event, channel.server, data)

    def _announce(self, event: str, server: SimulatedServer, data: Json) -> None:
        if server.has_bot and server.available:
            self.publish(event, server, data)


def _check_uploads(channel: SimulatedChannel, draft: Draft) -> None:
    if draft.uploads and channel.server.uploads_limited:
        raise Refused(Code.UPLOADS_LIMITED)
