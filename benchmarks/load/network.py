"""A stand-in for discord.py's HTTP session and gateway. Nothing leaves the process."""

import asyncio
import random
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from unittest import mock

import aiohttp
import discord
import orjson
from multidict import CIMultiDict

from benchmarks.load import payloads
from benchmarks.load.channel import Channel, Interaction, Limit
from benchmarks.load.payloads import Json

ROUND_TRIP = (0.08, 0.16)  # seconds
ROUND_TRIP_WITH_PICTURE = (0.2, 0.4)


class Response(NamedTuple):
    """As much of aiohttp's response as discord.py reads."""

    status: int
    body: bytes
    headers: CIMultiDict[str]
    reason: str = ""

    async def text(self, encoding: str) -> str:
        return self.body.decode()


@dataclass
class Traffic:
    """What has been seen since the count began."""

    counts: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)  # from when a tap was due until its answer was sent
    busiest_second: int = 0  # of the bot's token


class Network:
    """Answers a client's requests after a delay, and feeds events to its parser."""

    def __init__(self, client: discord.Client, slowness: float = 1.0) -> None:
        self.channels: dict[int, Channel] = {}
        self.traffic = Traffic()
        self._client = client
        self._slowness = slowness
        self._rng = random.Random(29)
        self._last_second: deque[float] = deque()

    async def log_in(self) -> None:
        self._client.http.connector = mock.AsyncMock()
        with mock.patch.object(aiohttp, "ClientSession", return_value=self):
            await self._client.login("no token")

    async def close(self) -> None:
        """There is no connection to close."""

    async def interact(self, channel: Channel, user_id: int, what: Json, due: float | None = None) -> Json:
        """Send a command or a tap, and give the bot's first answer."""
        if self._client.get_guild(channel.guild_id) is None:
            self._client._connection._add_guild_from_data(payloads.guild(channel.guild_id))
        interaction = channel.begin(user_id, what, due or time.perf_counter())
        allowed = str(channel.permissions.value)
        common = payloads.interaction(interaction.id, interaction.token, channel.guild_id, channel.id, user_id, allowed)
        self._dispatch("INTERACTION_CREATE", common | what)
        try:
            return await interaction.answer
        finally:
            interaction.answer = None

    @asynccontextmanager
    async def request(self, method: str, url: str, data: object = None, **_: object) -> AsyncIterator[Response]:
        path = url.removeprefix(discord.http.Route.BASE).split("/")[1:]
        sent, uploads = _read(data)
        self.traffic.counts["pictures"] += uploads
        by_interaction = path[0] in ("interactions", "webhooks")
        channel = interaction = None
        if by_interaction:
            channel = self.channels[int(path[2].partition("-")[0])]
            interaction = channel.interactions[path[2]]
            self.traffic.counts["by interaction token"] += 1
        else:
            channel = self.channels[int(path[1])] if path[0] == "channels" else None
            self._count_bot_token()
        if interaction and path[0] == "interactions":
            self.traffic.waits.append(time.perf_counter() - interaction.due)
            limit = Limit()
        else:
            limit = interaction.limit if interaction else channel.limit if channel else Limit()
        allowed, headers = limit.take()
        await asyncio.sleep(self._slowness * self._rng.uniform(*(ROUND_TRIP_WITH_PICTURE if uploads else ROUND_TRIP)))
        if not allowed:
            self.traffic.counts["429"] += 1
            status, body = 429, {"retry_after": float(headers["X-RateLimit-Reset-After"])}
        elif channel is None:
            status, body = 200, _about_the_application(method, path, sent)
        else:
            status, body = self._in_channel(channel, interaction, method, path, sent)
        yield Response(
            status, orjson.dumps(body), CIMultiDict(headers, Via="1.1", **{"content-type": "application/json"})
        )

    def _in_channel(
        self, channel: Channel, interaction: Interaction | None, method: str, path: list[str], sent: Json
    ) -> tuple[int, Json]:
        if interaction and path[0] == "interactions":
            return 200, self._callback(channel, interaction, sent)
        if interaction and channel.tokens_expired:
            return 401, {"code": 50027, "message": "Invalid Webhook Token"}
        if method == "POST":
            return 200, self._post(channel, interaction, sent)
        message_id = interaction.original if interaction and path[-1] == "@original" else int(path[-1])
        if message_id not in channel.messages:
            return 404, {"code": 10008, "message": "Unknown Message"}
        if method == "PATCH":
            return 200, self._edit(channel, message_id, sent)
        self._echo("MESSAGE_DELETE", channel, channel.delete(message_id))
        return 200, {}

    def _callback(self, channel: Channel, interaction: Interaction, sent: Json) -> Json:
        kind, resource = discord.InteractionResponseType(sent["type"]), {"type": sent["type"]}
        if kind is discord.InteractionResponseType.message_update:
            if interaction.original in channel.messages:
                resource["message"] = self._edit(channel, interaction.original, sent["data"])
        elif kind is not discord.InteractionResponseType.deferred_message_update:
            resource["message"] = self._post(channel, interaction, sent["data"])
            interaction.original = int(resource["message"]["id"])
        if interaction.answer and not interaction.answer.done():
            interaction.answer.set_result(sent)
        about = {"id": str(interaction.id), "response_message_id": str(interaction.original)}
        return {"interaction": about, "resource": resource}

    def _post(self, channel: Channel, interaction: Interaction | None, sent: Json) -> Json:
        private = interaction and sent.get("flags", 0) & payloads.EPHEMERAL
        return self._echo("MESSAGE_CREATE", channel, channel.post(sent, interaction.user_id if private else None))

    def _edit(self, channel: Channel, message_id: int, sent: Json) -> Json:
        return self._echo("MESSAGE_UPDATE", channel, channel.edit(message_id, sent))

    def _echo(self, event: str, channel: Channel, message: Json) -> Json:
        """The gateway tells a bot of each change to a public message, even its own."""
        if not message["flags"] & payloads.EPHEMERAL:
            self.traffic.counts["frames"] += 1
            self._dispatch(event, message | {"guild_id": str(channel.guild_id)})
        return message

    def _dispatch(self, event: str, payload: Json) -> None:
        self._client._connection.parsers[event](discord.utils._from_json(orjson.dumps(payload)))

    def _count_bot_token(self) -> None:
        now = time.perf_counter()
        self._last_second.append(now)
        while self._last_second[0] < now - 1:
            self._last_second.popleft()
        self.traffic.counts["by bot token"] += 1
        self.traffic.busiest_second = max(self.traffic.busiest_second, len(self._last_second))


def _read(data: object) -> tuple[Any, int]:
    """A request's JSON, and how many files came with it."""
    if not isinstance(data, aiohttp.FormData):
        return orjson.loads(data or "{}"), 0
    body, *files = (value for _options, _headers, value in data._fields)
    data()  # aiohttp's own work of making it a multipart body
    return orjson.loads(body), len(files)


def _about_the_application(method: str, path: list[str], sent: Json) -> object:
    if path[-1] == "emojis":
        return {"items": []} if method == "GET" else {"id": str(next(payloads.snowflakes)), "name": sent["name"]}
    return {"users": payloads.BOT, "oauth2": payloads.APPLICATION, "applications": []}[path[0]]
