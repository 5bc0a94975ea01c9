"""One websocket to the gateway, and the session that can outlive it."""

import asyncio
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import web
from discord import Intents

from standin.payloads import Json

_REPLAYABLE = 1000  # events


class GatewayConnection:
    """Sends in order, through one zlib stream if that was asked for. A `dead` one stays open and carries nothing."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.session: Session | None = None
        self.dead = False
        self.ponged = asyncio.Event()
        self._transport = request.transport
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, op: int, data: object = None, **more: object) -> None:
        if not self.dead:
            self._outbox.put_nowait(orjson.dumps({"op": op, "d": data, "s": None, "t": None} | more))

    def cut(self) -> None:
        """With no close frame, as when a network fails."""
        self.dead = True
        if self._transport:
            self._transport.abort()

    async def keep_sending(self) -> None:
        with suppress(ConnectionError):
            while True:
                text = await self._outbox.get()
                if self._zlib:
                    await self.socket.send_bytes(self._zlib.compress(text) + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(text.decode())


@dataclass(eq=False)
class Session:
    """Numbers its events, and keeps the latest for a resume."""

    id: str
    shard: list[int]
    intents: Intents
    connection: GatewayConnection
    sequence: int = 0
    backlog: deque[tuple[int, str, Json]] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE))

    def holds(self, server_id: int) -> bool:
        return (server_id >> 22) % self.shard[1] == self.shard[0]

    def wants(self, event: str) -> bool:
        if event.startswith("MESSAGE_"):
            return self.intents.guild_messages
        return self.intents.guilds or event == "INTERACTION_CREATE"

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.backlog.append((self.sequence, event, data))
        self.connection.send(0, data, s=self.sequence, t=event)

    def can_resume_from(self, sequence: int) -> bool:
        return self.backlog[0][0] - 1 <= sequence <= self.sequence

    def resume(self, connection: GatewayConnection, sequence: int) -> None:
        self.connection, connection.session = connection, self
        for number, event, data in self.backlog:
            if number > sequence:
                connection.send(0, data, s=number, t=event)
        self.dispatch("RESUMED", {})
