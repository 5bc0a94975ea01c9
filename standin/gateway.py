"""The gateway: logging in, heartbeats, resuming, shards, and the ways in which it fails."""

import asyncio
import secrets
from collections import Counter
from enum import IntEnum

import orjson
from aiohttp import WSMsgType, web
from discord import Intents

from standin import payloads
from standin.connection import GatewayConnection, Session
from standin.payloads import BOT_ID, TOKEN, Json
from standin.places import SimulatedServer
from standin.world import World

_RESUMABLE_SECONDS = 120
_PRIVILEGED = Intents(members=True, presences=True, message_content=True)


class Op(IntEnum):
    """The opcodes that are simulated."""

    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    REQUEST_MEMBERS = 8
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class SimulatedGateway:
    """Set `close_code` to have every IDENTIFY refused with it."""

    def __init__(self, world: World) -> None:
        self.url = ""
        self.heartbeat_ms = 41_250
        self.close_code: int | None = None
        self.identified: list[Json] = []
        self.resumes = 0
        self.published: Counter[str] = Counter()
        self._world = world
        self._sessions: dict[str, Session] = {}
        self._connections: set[GatewayConnection] = set()
        world.publish = self._publish

    @property
    def shards(self) -> set[int]:
        """Those that have a live connection."""
        return {each.shard[0] for each in self._sessions.values() if not each.connection.dead}

    def drop(self, *, resumable: bool = True) -> None:
        """Cut every connection. If the sessions go too, what happens meanwhile is never told."""
        for connection in self._connections:
            connection.cut()
        if not resumable:
            self._sessions.clear()

    def go_dead(self) -> None:
        """Leave every present connection open and silent: no event, and no ACK."""
        for connection in self._connections:
            connection.dead = True

    async def ping(self) -> None:
        """Return once the bot's event loop has answered a websocket ping."""
        connection = next(each for each in self._connections if not each.dead)
        connection.ponged.clear()
        await connection.socket.ping()
        await connection.ponged.wait()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        connection = GatewayConnection(request, socket)
        self._connections.add(connection)
        sending = asyncio.create_task(connection.keep_sending())
        connection.send(Op.HELLO, {"heartbeat_interval": self.heartbeat_ms})
        try:
            while (frame := await socket.receive()).type in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
                if frame.type is WSMsgType.PONG:
                    connection.ponged.set()
                elif frame.type is WSMsgType.TEXT and (code := self._hear(connection, orjson.loads(frame.data))):
                    await socket.close(code=code)
        finally:
            sending.cancel()
            self._connections.remove(connection)
            connection.dead = True
        said_goodbye = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        asyncio.get_running_loop().call_later(0 if said_goodbye else _RESUMABLE_SECONDS, self._expire, connection)
        return socket

    def _hear(self, connection: GatewayConnection, event: Json) -> int | None:
        """Gives a close code if the connection is to end."""
        if connection.dead:
            return None
        match event["op"], connection.session:
            case Op.HEARTBEAT, _:
                connection.send(Op.HEARTBEAT_ACK)
            case Op.IDENTIFY, None:
                return self._identify(connection, event["d"])
            case Op.RESUME, None:
                self._resume(connection, event["d"])
            case _, None:
                return 4003
            case Op.IDENTIFY | Op.RESUME, _:
                return 4005
            case Op.REQUEST_MEMBERS, Session() as session:
                self._send_members(session, event["d"])
        return None

    def _identify(self, connection: GatewayConnection, sent: Json) -> int | None:
        self.identified.append(sent)
        shard, intents = sent.get("shard", [0, 1]), Intents(sent["intents"])
        faults = {4004: sent["token"] != TOKEN, 4010: shard[0] >= shard[1], 4014: intents & _PRIVILEGED}
        if code := self.close_code or next((code for code, found in faults.items() if found), None):
            return code
        session = connection.session = Session(secrets.token_hex(16), shard, intents, connection)
        self._sessions[session.id] = session
        servers = [each for each in self._world.servers.values() if each.has_bot and session.holds(each.id)]
        ready = {
            "v": 10, "user": payloads.BOT, "session_id": session.id, "shard": shard, "resume_gateway_url": self.url,
            "guilds": [{"id": str(each.id), "unavailable": True} for each in servers],
            "application": {"id": str(BOT_ID), "flags": 0},
        }  # fmt: skip
        session.dispatch("READY", ready)
        for server in servers:
            if server.available and intents.guilds:
                session.dispatch("GUILD_CREATE", server.payload() | {"unavailable": False})
        return None

    def _resume(self, connection: GatewayConnection, sent: Json) -> None:
        session = self._sessions.get(sent["session_id"])
        if session and sent["token"] == TOKEN and session.can_resume_from(sent["seq"]):
            self.resumes += 1
            session.resume(connection, sent["seq"])
        else:
            connection.send(Op.INVALID_SESSION, False)

    def _send_members(self, session: Session, sent: Json) -> None:
        """By id only: the whole list needs a privileged intent."""
        server = self._world.servers.get(int(sent["guild_id"]))
        if server is None or not server.has_bot or not server.available:
            return
        wanted = [int(each) for each in sent.get("user_ids", ())][:100]
        chunk = {
            "guild_id": str(server.id), "chunk_index": 0, "chunk_count": 1, "nonce": sent.get("nonce"),
            "members": [payloads.member(server.users[each]) for each in wanted if each in server.users],
            "not_found": [str(each) for each in wanted if each not in server.users],
        }  # fmt: skip
        session.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    def _publish(self, event: str, server: SimulatedServer, data: Json) -> None:
        self.published[event] += 1
        for session in self._sessions.values():
            if session.holds(server.id) and session.wants(event):
                session.dispatch(event, data)

    def _expire(self, connection: GatewayConnection) -> None:
        if connection.session and connection.session.connection is connection:
            self._sessions.pop(connection.session.id, None)
