"""Routes that take the bot's own token into a DM, or a server where its permissions count."""

from discord import ChannelType

from standin import payloads
from standin.api.call import ApiRequest, Route
from standin.errors import Code, Refused
from standin.messages import SimulatedMessage
from standin.payloads import BOT_ID, Json
from standin.places import SimulatedChannel, SimulatedServer
from standin.world import World


class Channels:
    """Channels, threads, members and public messages."""

    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> dict[str, Route]:
        return {
            "GET /guilds/{server}": lambda sent: self._server(sent).payload(),
            "GET /guilds/{server}/members/{user}": self._member,
            "POST /users/@me/channels": self._open_dm,
            "GET /channels/{channel}": lambda sent: self._channel(sent).payload(),
            "POST /channels/{channel}/threads": self._open_thread,
            "PUT /channels/{channel}/thread-members/{user}": self._add_to_thread,
            "POST /channels/{channel}/messages": self._post,
            "GET /channels/{channel}/messages/{message}": lambda sent: self._message(sent).payload(),
            "PATCH /channels/{channel}/messages/{message}": self._edit,
            "DELETE /channels/{channel}/messages/{message}": self._delete,
        }

    def _member(self, sent: ApiRequest) -> Json:
        user = (self._server(sent).users | {BOT_ID: payloads.BOT}).get(int(sent.parts["user"]))
        if user is None:
            raise Refused(Code.UNKNOWN_MEMBER)
        return payloads.member(user)

    def _open_dm(self, sent: ApiRequest) -> Json:
        return self._world.dm_between(BOT_ID, int(sent.body["recipient_id"])).payload()

    def _open_thread(self, sent: ApiRequest) -> Json:
        parent, private = self._channel(sent), sent.body.get("type") != ChannelType.public_thread.value
        if parent.kind is not ChannelType.text:
            raise Refused(Code.WRONG_CHANNEL_TYPE)
        _require(parent, "create_private_threads" if private else "create_public_threads")
        return self._world.add_thread(parent, {BOT_ID}, private=private).payload()

    def _add_to_thread(self, sent: ApiRequest) -> None:
        self._channel(sent).members.add(BOT_ID if sent.parts["user"] == "@me" else int(sent.parts["user"]))

    def _post(self, sent: ApiRequest) -> Json:
        channel = self._chat(sent)
        if channel.is_dm and channel.members & self._world.closed_dms:
            raise Refused(Code.CANNOT_MESSAGE_USER)
        _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
        return self._world.post(channel, sent.draft).payload()

    def _edit(self, sent: ApiRequest) -> Json:
        return self._world.edit(self._chat(sent), self._message(sent), sent.draft).payload()

    def _delete(self, sent: ApiRequest) -> None:
        self._world.delete(self._chat(sent), self._message(sent))

    def _server(self, sent: ApiRequest) -> SimulatedServer:
        server = self._world.servers.get(int(sent.parts["server"]))
        if server is None or not server.has_bot:
            raise Refused(Code.UNKNOWN_GUILD)
        return server

    def _channel(self, sent: ApiRequest) -> SimulatedChannel:
        channel = self._world.channels.get(int(sent.parts["channel"]))
        if channel is None:
            raise Refused(Code.UNKNOWN_CHANNEL)
        if not channel.server.available:
            raise Refused(Code.SERVICE_UNAVAILABLE)
        if not channel.open_to_bot:
            raise Refused(Code.MISSING_ACCESS)
        return channel

    def _chat(self, sent: ApiRequest) -> SimulatedChannel:
        channel = self._channel(sent)
        if not channel.chat_open_to_bot:
            raise Refused(Code.MISSING_ACCESS)
        if sent.uploads:
            _require(channel, "attach_files")
        return channel

    def _message(self, sent: ApiRequest) -> SimulatedMessage:
        message = self._chat(sent).messages.get(int(sent.parts["message"]))
        if message is None or message.reader:
            raise Refused(Code.UNKNOWN_MESSAGE)
        return message


def _require(channel: SimulatedChannel, permission: str) -> None:
    if not getattr(channel.permissions(BOT_ID), permission):
        raise Refused(Code.MISSING_PERMISSIONS)
